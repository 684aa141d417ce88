//! iTerm2's inline images: <https://iterm2.com/documentation-images.html>.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ratatui::layout::Size;

use super::indexed::Indexed;

/// Shows `image` in so many characters at the cursor.
pub fn encode(image: &Indexed, Size { width, height }: Size) -> String {
    let png = image.png();
    let keys = format!("inline=1;size={};width={width};height={height}", png.len());
    format!("\x1b]1337;File={keys};preserveAspectRatio=0:{}\x07", STANDARD.encode(&png))
}
