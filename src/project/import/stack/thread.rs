//! A question with its answers, and the files that they become.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};

use super::reply::{Item, Reply};
use crate::model::counted;
use crate::post::Markup;
use crate::project::import::text::{Page, unescape};

/// The posts of one thread. A saved page of answers has no question.
pub struct Thread {
    question: Option<Item>,
    answers: BTreeMap<u64, Item>,
    is_cut_short: bool,
}

impl Thread {
    /// Reads replies that were saved one after another. Nothing if the text is something else.
    pub fn saved(text: &str) -> anyhow::Result<Option<Thread>> {
        let keys = ["\"question_id\"", "\"error_id\"", "\"quota_remaining\""];
        let mut first = serde_json::Deserializer::from_str(text)
            .into_iter::<BTreeMap<String, serde::de::IgnoredAny>>();
        let is_wrapper =
            |keys: BTreeMap<String, _>| keys.contains_key("items") || keys.contains_key("error_id");
        if !keys.iter().any(|key| text.contains(key))
            || !first.next().is_some_and(|keys| keys.is_ok_and(is_wrapper))
        {
            return Ok(None);
        }
        let (mut items, mut has_more) = (Vec::new(), false);
        for reply in serde_json::Deserializer::from_str(text).into_iter::<Reply>() {
            let reply = reply.context("this reply of the API is damaged")?.vetted()?;
            has_more = reply.has_more;
            items.extend(reply.items);
        }
        Thread::of(items, has_more).map(Some)
    }

    pub(super) fn of(items: Vec<Item>, is_cut_short: bool) -> anyhow::Result<Thread> {
        let (mut answers, mut questions): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|item| item.answer_id.is_some());
        ensure!(questions.len() <= 1, "it holds {} questions, and must hold one", questions.len());
        let mut question = questions.pop();
        answers
            .extend(question.iter_mut().flat_map(|question| std::mem::take(&mut question.answers)));
        let posts = || question.iter().chain(&answers);
        let mut ids = posts().filter_map(|post| post.question_id);
        let first = ids.next();
        ensure!(ids.all(|id| Some(id) == first), "it holds answers to another question");
        ensure!(
            posts().all(|post| body(post).is_some()),
            "a post in it has no body: ask the API with `filter=withbody`"
        );
        let answers = answers.into_iter().filter_map(|answer| Some((answer.answer_id?, answer)));
        Ok(Thread { question, answers: answers.collect(), is_cut_short })
    }

    pub fn has_question(&self) -> bool {
        self.question.is_some()
    }

    pub fn page(&self) -> Option<Page> {
        let question = self.question.as_ref()?;
        let (text, markup) = body(question)?;
        let mut page = Page::new(&text, Some(markup));
        page.title = Some(unescape(&question.title)).filter(|title| !title.is_empty());
        page.tags = question.tags.iter().map(|tag| unescape(tag)).collect();
        page.credit = Some(credit("Question", question, question.link.clone()));
        Some(page)
    }

    /// Each answer's file name and text. A comment at its top gives the credit.
    pub fn posts(&self) -> Vec<(String, String)> {
        let address = self.question.as_ref().and_then(|question| question.link.as_deref());
        let post = |(id, answer): (&u64, &Item)| {
            let (text, markup) = body(answer)?;
            let known = address.or(answer.owner.link.as_deref());
            let site = known.and_then(|link| link.split('/').nth(2));
            let link = answer.link.clone().or(site.map(|site| format!("https://{site}/a/{id}")));
            // A name must not end the comment.
            let credit = credit("Answer", answer, link).replace('<', "&lt;").replace('>', "&gt;");
            let extension = if markup == Markup::Html { "html" } else { "md" };
            let name = format!("{}-{id}.{extension}", slug(&author(answer)));
            Some((name, format!("<!-- {credit} -->\n\n{text}")))
        };
        self.answers.iter().filter_map(post).collect()
    }

    /// A warning if the replies did not hold every answer.
    pub fn note_on_missing_answers(&self) -> Option<String> {
        let count = self.question.as_ref().and_then(|question| question.answer_count);
        (self.is_cut_short || count.is_some_and(|count| count > self.answers.len())).then(|| {
            format!("the thread has more than the {} given", counted(self.answers.len(), "answer"))
        })
    }
}

fn body(post: &Item) -> Option<(String, Markup)> {
    let markdown =
        || Some((unescape(post.body_markdown.as_ref()?).replace("\r\n", "\n"), Markup::Markdown));
    post.body.clone().map(|html| (html, Markup::Html)).or_else(markdown)
}

fn author(post: &Item) -> String {
    unescape(post.owner.display_name.as_deref().unwrap_or("anonymous"))
}

fn credit(kind: &str, post: &Item, link: Option<String>) -> String {
    let profile = post.owner.link.as_ref().map(|link| format!(" ({link})")).unwrap_or_default();
    let parts =
        [Some(format!("{kind} by {}{profile}", author(post))), link, post.content_license.clone()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ").replace(char::is_control, " ")
}

/// A name that is safe in a path.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "user".into() } else { slug }
}
