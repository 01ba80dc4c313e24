//! What the API sends back.

use std::io::Read;

use anyhow::{Context, bail, ensure};
use flate2::read::MultiGzDecoder;
use serde::Deserialize;

use crate::model::{Size, clip};
use crate::project::import::text::unescape;

/// A page of a hundred posts of the greatest length takes well under this.
const LARGEST_REPLY: Size = Size(32 << 20);

/// The object that wraps every reply.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub items: Vec<Item>,
    pub has_more: bool,
    /// Seconds to wait before the next request.
    pub backoff: Option<u64>,
    pub quota_remaining: Option<i64>,
    error_id: Option<i64>,
    error_name: String,
    error_message: String,
}

/// A question or an answer. Its texts are escaped as HTML.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Item {
    pub question_id: Option<u64>,
    pub answer_id: Option<u64>,
    pub title: String,
    pub link: Option<String>,
    pub tags: Vec<String>,
    pub body: Option<String>,
    pub body_markdown: Option<String>,
    pub owner: Owner,
    pub content_license: Option<String>,
    pub answer_count: Option<usize>,
    pub answers: Vec<Item>,
}

/// A deleted user has no link.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Owner {
    pub display_name: Option<String>,
    pub link: Option<String>,
}

impl Reply {
    /// Fails if it reports an error.
    pub fn vetted(self) -> anyhow::Result<Reply> {
        let Some(id) = self.error_id else { return Ok(self) };
        let (name, message) =
            (clip(&self.error_name, 60), clip(&unescape(&self.error_message), 300));
        bail!("the API gave error {id}, {name}: {message}")
    }
}

/// The API compresses every reply, whether or not a header says so. Other bytes stay as they are.
pub fn inflate(bytes: Vec<u8>) -> anyhow::Result<Vec<u8>> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return read_within_limit(MultiGzDecoder::new(&bytes[..])).context("it cannot be unpacked");
    }
    Ok(bytes)
}

pub fn read_within_limit(reader: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(LARGEST_REPLY.0 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_REPLY.0, "it is over the limit of {LARGEST_REPLY}");
    Ok(bytes)
}
