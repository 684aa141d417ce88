//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};

/// If `path` is a symbolic link, its target is replaced. An existing file keeps its permissions.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    if let Ok(permissions) = fs::metadata(&path).map(|old| old.permissions()) {
        if permissions.readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(permissions)?;
    }
    file.write_all(contents.as_ref())?;
    file.as_file().sync_data()?;
    file.persist(&path)?;
    Ok(())
}
