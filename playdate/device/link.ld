/* One segment at address 0. The loader copies it anywhere and adds that address to the listed words. */
ENTRY(eventHandler)

PHDRS { image PT_LOAD; }

SECTIONS
{
    .text 0 : {
        /* Each pass lies in one piece, so that it cannot evict itself from the instruction cache. */
        *(.text.*bonfire_core*6raster*6sprite*)
        *(.text.*bonfire_core*3num*)
        *(.text.*bonfire_core*6raster*)
        *(.text.*bonfire_playdate*6dither*)
        *(.text.*bonfire_core*4fire*)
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
