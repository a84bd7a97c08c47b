/* One segment at address 0. The loader copies it anywhere and adds that address to the listed words. */
ENTRY(eventHandler)

PHDRS { image PT_LOAD; }

SECTIONS
{
    .text 0 : {
        /* Each pass lies in one piece, so that it cannot evict itself from the instruction cache. */
        /* The row loop runs with what lies just before it to paint a view, and just after it to keep one. */
        *(.text.*7painter*7Stipple*)
        *(.text.*6raster4rows* .text.*6Sprite4span* .text.*6raster4draw* .text.*6Turned4draw* .text.*13keep_nearness*)
        *(.text.*13keep_surfaces* .text.*7painter*5Tally*)
        *(.text.*10draw_bands*)
        *(.text.*6raster5model6normal*)
        *(.text.*6raster7project* .text.*6camera*4View*)
        *(.text.*9Particles*5place* .text.*9Particles*paint*)
        *(.text.*6screen6stroke*)
        *(.text.*8Grounded*6recall* .text.*7scenery5floor*)
        *(.text.*7scenery3far*)
        *(.text.*4fire6flames*)
        *(.text.*4fire4grid* .text.*4fire4flow* .text.*6Source4heat*)
        *(.text.*6Source3new* .text.*6Hearth*4burn* .text.*6Hearth4step* .text.*5noise*)
        *(.text.*8campfire5model* .text.*5Piece7ends_at* .text.*5Model3add*)
        *(.text.*5sound* .text.*5audio6source*)
        *(.text .text.*)
        *(.rodata .rodata.*)
    } :image

    .data : {
        *(.data .data.*)
        . = ALIGN(32);
    } :image

    .bss : { *(.bss .bss.* COMMON) } :image

    .got : { *(.got .got.*) } :image
    ASSERT(SIZEOF(.got) == 0, "the Playdate's loader cannot fill in a global offset table")

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}
