//! Tells whether a file is the same as before.

/// The length and the checksum.
pub(super) fn fingerprint(bytes: &[u8]) -> (usize, u32) {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    (bytes.len(), checksum.sum())
}
