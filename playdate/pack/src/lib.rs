//! The file formats of a Playdate bundle. All their numbers are little-endian.
#![forbid(unsafe_code)]
#![deny(missing_docs)]

pub mod pdex;
pub mod pdi;

use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

/// Both formats are a signature, some header fields and then a zlib stream.
fn container(signature: &[u8], fields: &[u32], payload: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut header = signature.to_vec();
    header.extend(fields.iter().flat_map(|field| field.to_le_bytes()));
    let mut stream = ZlibEncoder::new(header, Compression::best());
    stream.write_all(payload)?;
    stream.finish()
}
