//! iTerm2's inline images: <https://iterm2.com/documentation-images.html>.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ratatui::layout::Rect;
use tiny_skia::Pixmap;

/// Shows `pixels` at the cursor. Their size is given in characters, which no scaling can upset.
pub fn encode(pixels: &Pixmap, Rect { width, height, .. }: Rect) -> String {
    let png = pixels.encode_png().expect("a pixmap is never empty, and memory takes any write");
    format!(
        "\x1b]1337;File=inline=1;size={};width={width};height={height};preserveAspectRatio=0:{}\x07",
        png.len(),
        STANDARD.encode(&png)
    )
}
