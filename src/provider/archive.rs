//! The container of every stored data set: records under sorted keys, each readable on its own.
//!
//! All numbers are little-endian and 32 bits wide.
//!
//! | Part | Content |
//! |---|---|
//! | header | 8 bytes of magic, format version, record count, CRC-32 of all that follows |
//! | index | for each record, where its key ends and where its data ends |
//! | keys | UTF-8, sorted by bytes |
//! | data | for each record a storage byte, then the bytes themselves or one zstd frame |

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// The largest archive file that is read, and the most that one record may inflate to.
pub(crate) const MAX_ARCHIVE_BYTES: u64 = 64 << 20;

const HEADER_BYTES: usize = 20;
const INDEX_ROW_BYTES: usize = 8;
const PLAIN: u8 = 0;
const ZSTD: u8 = 1;
const ZSTD_LEVEL: i32 = 19;

/// What an archive holds. Raise `version` when the encoding of its records changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub magic: [u8; 8],
    pub version: u32,
}

/// Why bytes are no usable archive. Reads as the end of a sentence about the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("is not a file that terravet wrote for this purpose")]
    Foreign,
    #[error("has format version {found}, and this terravet reads up to version {supported}")]
    Newer { found: u32, supported: u32 },
    #[error("is cut short")]
    Truncated,
    #[error("is corrupt")]
    Corrupt,
}

#[derive(Clone)]
pub(crate) struct Archive {
    bytes: Cow<'static, [u8]>,
    count: usize,
    keys_start: usize,
    data_start: usize,
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Archive({} records, {} bytes)", self.count, self.bytes.len())
    }
}

impl Archive {
    /// Opens bytes that are part of the program. Reads nothing but the header and one row of the index.
    pub fn embedded(format: Format, bytes: &'static [u8]) -> Result<Self, ArchiveError> {
        Self::from_header(format, Cow::Borrowed(bytes))
    }

    /// Opens bytes that came from a file, and verifies their checksum.
    pub fn open(format: Format, bytes: Vec<u8>) -> Result<Self, ArchiveError> {
        let archive = Self::from_header(format, Cow::Owned(bytes))?;
        let is_intact = number_at(&archive.bytes, 16) == Some(checksum(&archive.bytes[HEADER_BYTES..]) as usize);
        if is_intact { Ok(archive) } else { Err(ArchiveError::Corrupt) }
    }

    fn from_header(format: Format, bytes: Cow<'static, [u8]>) -> Result<Self, ArchiveError> {
        if !bytes.iter().zip(&format.magic).all(|(found, expected)| found == expected) {
            return Err(ArchiveError::Foreign);
        }
        let number = |offset| number_at(&bytes, offset).ok_or(ArchiveError::Truncated);
        let found = number(8)? as u32;
        if found > format.version {
            return Err(ArchiveError::Newer { found, supported: format.version });
        }
        let count = number(12)?;
        let keys_start = count.saturating_mul(INDEX_ROW_BYTES).saturating_add(HEADER_BYTES);
        let (key_bytes, data_bytes) =
            if count == 0 { (0, 0) } else { (number(keys_start - 8)?, number(keys_start - 4)?) };
        let data_start = keys_start.saturating_add(key_bytes);
        match bytes.len().cmp(&data_start.saturating_add(data_bytes)) {
            std::cmp::Ordering::Less => Err(ArchiveError::Truncated),
            std::cmp::Ordering::Equal => Ok(Self { bytes, count, keys_start, data_start }),
            std::cmp::Ordering::Greater => Err(ArchiveError::Corrupt),
        }
    }

    /// The record under `key`, inflated if need be.
    pub fn get(&self, key: &str) -> Result<Option<Cow<'_, [u8]>>, ArchiveError> {
        let row = self.first_row_from(key);
        if row < self.count && self.key(row) == key.as_bytes() { self.record(row).map(Some) } else { Ok(None) }
    }

    /// The keys that start with `prefix`, in order and without it, each with its row.
    pub fn keys<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, usize)> {
        (self.first_row_from(prefix)..self.count)
            .map_while(move |row| Some((str::from_utf8(self.key(row).strip_prefix(prefix.as_bytes())?).ok()?, row)))
    }

    /// The record in a row that [`Archive::keys`] gave.
    pub fn record(&self, row: usize) -> Result<Cow<'_, [u8]>, ArchiveError> {
        match self.bytes[self.data_start..].get(self.extent(row, 4)) {
            Some([PLAIN, data @ ..]) => Ok(Cow::Borrowed(data)),
            Some([ZSTD, frame @ ..]) => inflate(frame).map(Cow::Owned).ok_or(ArchiveError::Corrupt),
            _ => Err(ArchiveError::Corrupt),
        }
    }

    fn first_row_from(&self, key: &str) -> usize {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            if self.key(middle) < key.as_bytes() { low = middle + 1 } else { high = middle }
        }
        low
    }

    fn key(&self, row: usize) -> &[u8] {
        self.bytes[self.keys_start..].get(self.extent(row, 0)).unwrap_or_default()
    }

    fn extent(&self, row: usize, column: usize) -> Range<usize> {
        let end_of = |row: usize| number_at(&self.bytes, HEADER_BYTES + row * INDEX_ROW_BYTES + column).unwrap_or(0);
        row.checked_sub(1).map_or(0, end_of)..end_of(row)
    }
}

/// Collects records. The same records give the same bytes, in whatever order they come.
#[derive(Debug, Default)]
pub(crate) struct ArchiveWriter {
    records: BTreeMap<String, Vec<u8>>,
}

impl ArchiveWriter {
    /// Stores a record as it is, so that reading it copies nothing.
    pub fn insert(&mut self, key: impl Into<String>, data: &[u8]) {
        self.records.insert(key.into(), [&[PLAIN], data].concat());
    }

    /// Stores a record compressed, if that makes it smaller.
    pub fn insert_compressed(&mut self, key: impl Into<String>, data: &[u8]) {
        match zstd::bulk::compress(data, ZSTD_LEVEL) {
            Ok(frame) if frame.len() < data.len() => {
                self.records.insert(key.into(), [&[ZSTD], frame.as_slice()].concat());
            }
            _ => self.insert(key, data),
        }
    }

    pub fn finish(self, format: Format) -> Vec<u8> {
        let mut body = Vec::new();
        let (mut key_end, mut data_end) = (0, 0);
        for (key, data) in &self.records {
            key_end += key.len() as u32;
            data_end += data.len() as u32;
            body.extend([key_end, data_end].into_iter().flat_map(u32::to_le_bytes));
        }
        self.records.keys().for_each(|key| body.extend_from_slice(key.as_bytes()));
        self.records.values().for_each(|data| body.extend_from_slice(data));
        let numbers = [format.version, self.records.len() as u32, checksum(&body)].map(u32::to_le_bytes);
        [&format.magic, numbers.as_flattened(), &body].concat()
    }
}

/// A copy of `bytes` whose header has the checksum that fits them.
#[cfg(any(test, feature = "internals"))]
pub(super) fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    match bytes.split_at_checked(HEADER_BYTES) {
        Some((header, body)) => [&header[..16], &checksum(body).to_le_bytes(), body].concat(),
        None => bytes.to_vec(),
    }
}

fn number_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn inflate(frame: &[u8]) -> Option<Vec<u8>> {
    let size = zstd::zstd_safe::get_frame_content_size(frame).ok()?.filter(|&size| size <= MAX_ARCHIVE_BYTES)?;
    zstd::bulk::decompress(frame, size as usize).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { magic: *b"TVETTEST", version: 2 };

    fn sample(format: Format) -> Vec<u8> {
        let mut writer = ArchiveWriter::default();
        writer.insert("b/two", b"2");
        writer.insert_compressed("b/one", &[7; 1000]);
        writer.insert("a", b"");
        writer.insert_compressed("c", b"x");
        writer.finish(format)
    }

    #[test]
    fn finds_what_was_stored() {
        let bytes = sample(FORMAT);
        assert!(bytes.len() < 200);
        let archive = Archive::open(FORMAT, bytes).unwrap();
        let get = |key| archive.get(key).unwrap().map(Cow::into_owned);
        assert_eq!([get("a"), get("b/one"), get("c")], [Some(vec![]), Some(vec![7; 1000]), Some(b"x".to_vec())]);
        assert_eq!([get(""), get("b"), get("d")], [None, None, None]);
        assert_eq!(Vec::from_iter(archive.keys("b/")), [("one", 1), ("two", 2)]);
    }

    #[test]
    fn refuses_every_cut_and_every_changed_byte() {
        let bytes = sample(FORMAT);
        for at in 0..bytes.len() {
            assert_eq!(Archive::open(FORMAT, bytes[..at].to_vec()).unwrap_err(), ArchiveError::Truncated);
            let mut changed = bytes.clone();
            changed[at] ^= 0x10;
            assert!(Archive::open(FORMAT, changed).is_err(), "byte {at}");
        }
    }

    #[test]
    fn tells_newer_from_foreign() {
        let open = |format| Archive::open(FORMAT, sample(format)).unwrap_err();
        assert_eq!(open(Format { version: 3, ..FORMAT }), ArchiveError::Newer { found: 3, supported: 2 });
        assert_eq!(open(Format { magic: *b"TVETELSE", ..FORMAT }), ArchiveError::Foreign);
    }
}
