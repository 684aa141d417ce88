pub(super) fn is_grid(text: &str) -> bool {
    text.len() == 81 && text.chars().all(|c| c.is_ascii_digit() || c == '.')
}
