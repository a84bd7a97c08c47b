//! Which look suits this terminal.

use super::tty::Tty;
use crate::display::Look;

/// Choose a 24-bit colour, ask what was chosen, and reset. Then ask what the terminal is: every one answers that.
const QUESTION: &[u8] = b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1b[c";

/// The best look, if the environment settles it.
pub fn look_from_environment() -> Option<Look> {
    look_from(|name| std::env::var(name).unwrap_or_default())
}

fn look_from(variable: impl Fn(&str) -> String) -> Option<Look> {
    let term = variable("TERM");
    // tmux takes 24-bit colour always, and passes on as much of it as the terminal outside can show.
    let known = ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty", "tmux"];
    if !variable("NO_COLOR").is_empty() || term == "dumb" || term.starts_with("vt") && !term.starts_with("vte") {
        Some(Look::Ascii)
    } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
        || known.iter().any(|name| term.contains(name))
        || (term.starts_with("screen") && !variable("TMUX").is_empty())
    {
        Some(Look::Colour)
    } else if term == "linux" {
        Some(Look::Glyphs)
    } else {
        // GNU screen would print the question instead of answering it.
        term.starts_with("screen").then_some(Look::Indexed)
    }
}

/// The best look known so far. ssh does not pass `COLORTERM` on, so where the environment is silent the terminal
/// is asked. Its replies come among the keys.
pub fn best_look(tty: &mut Tty) -> Look {
    look_from_environment().unwrap_or_else(|| {
        tty.ask(QUESTION);
        Look::Indexed
    })
}

/// Whether a reply says that the terminal kept the colour in the question.
pub fn shows_true_colour(reply: &[u8]) -> bool {
    reply.starts_with(b"\x1bP") && String::from_utf8_lossy(reply).replace(';', ":").contains(":1:2:3")
}

/// Whether a reply is the last that the question brings.
pub fn ends_answer(reply: &[u8]) -> bool {
    reply.starts_with(b"\x1b[?") && reply.ends_with(b"c")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_chooses_a_look_that_works() {
        for (environment, look) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Some(Look::Colour)),
            ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", Some(Look::Ascii)),
            ("TERM=xterm-kitty NO_COLOR=", Some(Look::Colour)),
            ("TERM=screen-256color TMUX=/tmp/socket", Some(Look::Colour)),
            ("TERM=screen-256color", Some(Look::Indexed)),
            ("TERM=linux", Some(Look::Glyphs)),
            ("TERM=vt100", Some(Look::Ascii)),
            ("TERM=xterm-256color", None),
        ] {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                    .unwrap_or_default()
                    .to_owned()
            };
            assert_eq!(look_from(variable), look, "{environment}");
        }
    }
}
