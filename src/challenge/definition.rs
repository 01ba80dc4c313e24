//! A challenge, apart from its cases.

use std::sync::Arc;

use super::rules::{Rules, SourceRules};
use crate::model::{About, Allow, Settings, Shape, Signature, StatedLimits, TagRules, Unit};

/// What `challenge.toml` describes.
pub struct Challenge {
    pub name: String,
    pub title: String,
    pub statement: String,
    pub input: Shape,
    pub output: Shape,
    pub tags: Vec<String>,
    pub tag_rules: TagRules,
    /// What its scores count.
    pub unit: Unit,
    pub limits: StatedLimits,
    pub defaults: Settings,
    pub allow: Allow,
    pub rules: Arc<dyn Rules>,
    pub source_rules: Option<Arc<dyn SourceRules>>,
}

impl Challenge {
    pub fn about(&self) -> (String, About) {
        (self.name.clone(), About { title: self.title.clone(), statement: self.statement.clone() })
    }

    pub fn signature(&self) -> Signature<'_> {
        Signature { input: &self.input, output: &self.output, tags: self.tag_rules }
    }
}

/// What a challenge takes and gives, and how it judges that.
pub struct ShapesAndRules {
    pub input: Shape,
    pub output: Shape,
    pub rules: Arc<dyn Rules>,
    /// The `max-size` and `any-symbols` that a built-in challenge's rulings allow.
    pub rulings: Allow,
}
