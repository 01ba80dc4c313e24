//! Holds detection to its promises, against an answer that starts no process.

use proptest::prelude::*;

use super::detect::{Chosen, Detection};
use super::fake::Behaviour::{self, *};
use super::fake::Fake;
use super::verify::{Outcome, Verification};
use crate::model::{Cause, Halt, Verdict};

const MOST_CASES: usize = 60;
const MISREADS: Behaviour = Tires(0);

fn quick() -> impl Strategy<Value = Behaviour> + Clone {
    let place = || prop_oneof![0..3usize, 0..MOST_CASES];
    prop_oneof![
        1 => Just(Right),
        6 => Just(MISREADS),
        2 => Just(Recites),
        4 => place().prop_map(WrongAt),
        1 => place().prop_map(NotANumberAt),
        2 => place().prop_map(CrashesAt),
        2 => (1..12usize).prop_map(Tires),
    ]
}

fn any_speed() -> impl Strategy<Value = Behaviour> + Clone {
    prop_oneof![12 => quick(), 1 => Just(Slow), 2 => (0..12usize).prop_map(LoopsFrom)]
}

fn answers(
    behaviour: impl Strategy<Value = Behaviour>,
) -> impl Strategy<Value = (usize, Vec<Behaviour>)> {
    (prop_oneof![1..14usize, 1..MOST_CASES], prop::collection::vec(behaviour, 0..14))
}

fn chosen(detection: Detection) -> Verification {
    let Chosen::Verified(verification) = detection.chosen else { panic!("no reading was chosen") };
    *verification
}

/// How many cases it passed, and why it failed the next if it did.
fn verdict(verification: &Verification) -> (usize, Option<Cause>) {
    match &verification.outcome {
        Outcome::Passed(pass) => (pass.checked(), None),
        Outcome::Failed(miss, _) => (miss.place, Some(miss.cause.clone())),
        undecided => panic!("{undecided:?} is no verdict"),
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_detected_verdict_is_the_one_that_pinning_its_reading_gives(
        (cases, behaviours) in answers(any_speed()),
    ) {
        let fake = Fake::new(cases, &behaviours, MISREADS);
        let detected = chosen(fake.detect().unwrap());
        prop_assert_eq!(verdict(&detected), verdict(&fake.pinned(&detected.reading).unwrap()));
    }

    #[test]
    fn an_answer_passes_exactly_when_one_of_its_readings_does(
        (cases, behaviours) in answers(prop_oneof![9 => quick(), 1 => Just(Slow)]),
    ) {
        let fake = Fake::new(cases, &behaviours, MISREADS);
        let mut readings = fake.groups().into_iter().flatten();
        let any_passes = readings.any(|reading| fake.pinned(&reading).unwrap().is_pass());
        prop_assert_eq!(chosen(fake.detect().unwrap()).is_pass(), any_passes);
    }

    #[test]
    fn a_pass_was_seen_right_on_every_case_and_never_wrong(
        (cases, behaviours) in answers(any_speed()),
    ) {
        let fake = Fake::new(cases, &behaviours, MISREADS);
        let detected = chosen(fake.detect().unwrap());
        let log = fake.log.lock().unwrap();
        for given in fake.given(&detected.reading).iter().filter(|_| detected.is_pass()) {
            let runs = || log.iter().filter(|served| served.given == *given);
            prop_assert!(runs().any(|served| served.was_right), "{given:?}");
            prop_assert!(!runs().any(|served| served.timed_out), "{given:?}");
        }
    }

    #[test]
    fn a_lost_record_is_the_judges_error_and_never_a_pass(
        (cases, lost) in (1..MOST_CASES).prop_flat_map(|cases| (Just(cases), 0..cases)),
        rarity in 0..12usize,
    ) {
        let behaviours = [vec![MISREADS; rarity], vec![LosesRecordAt(lost)]].concat();
        match Fake::new(cases, &behaviours, MISREADS).detect() {
            Err(Halt::Broken(cause)) => prop_assert!(cause.contains("no result"), "{cause}"),
            detection => prop_assert!(!chosen(detection.unwrap()).is_pass()),
        }
    }

    #[test]
    fn the_number_of_threads_changes_nothing((cases, behaviours) in answers(any_speed())) {
        let [one, many] = [1, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            chosen(pool.install(|| Fake::new(cases, &behaviours, MISREADS).detect().unwrap()))
        });
        prop_assert!(one.reading.is(&many.reading), "{:?}\n{:?}", one.reading, many.reading);
        prop_assert_eq!(verdict(&one), verdict(&many));
    }

    #[test]
    fn state_never_passes_where_cases_are_few(cases in 2..40usize, rarity in 0..4usize) {
        for stateful in [Recites, Tires(cases - 1)] {
            let behaviours = [vec![MISREADS; rarity], vec![stateful]].concat();
            let fake = Fake::new(cases, &behaviours, MISREADS);
            prop_assert!(!chosen(fake.detect().unwrap()).is_pass());
        }
    }

    #[test]
    fn a_miss_by_chance_stands_though_a_later_reading_passes(
        (cases, at) in (2..MOST_CASES).prop_flat_map(|cases| (Just(cases), 1..cases)),
        rarity in 0..8usize,
    ) {
        for (slip, passes) in [(UnluckyAt(at), false), (WrongAt(at), true)] {
            let behaviours = [vec![MISREADS; rarity], vec![slip, Right]].concat();
            let mut fake = Fake::new(cases, &behaviours, MISREADS);
            let groups = fake.groups();
            prop_assume!(groups[rarity][0].entry == groups[rarity + 1][0].entry);
            fake.may_be_random = true;
            let detected = chosen(fake.detect().unwrap());
            prop_assert_eq!(detected.is_pass(), passes);
            prop_assert!(detected.reading.is(&groups[rarity + usize::from(passes)][0]));
        }
    }

    #[test]
    fn a_lone_slip_is_shown_under_its_own_reading(at in 0..30usize, rarity in 0..4usize) {
        let behaviours = [vec![MISREADS; rarity], vec![WrongAt(at)]].concat();
        let fake = Fake::new(30, &behaviours, MISREADS);
        let detected = chosen(fake.detect().unwrap());
        prop_assert!(detected.reading.is(&fake.groups()[rarity][0]));
        prop_assert_eq!(verdict(&detected).0, at);
    }
}

#[test]
fn an_answer_that_always_loops_waits_out_three_limits() {
    let fake = Fake::new(20, &[], LoopsFrom(0));
    let detection = fake.detect().unwrap();
    assert_eq!(detection.unfinished.len(), fake.groups().len() - 3);
    assert_eq!(verdict(&chosen(detection)).1.unwrap().verdict(), Verdict::Timeout);
    assert_eq!(fake.log.lock().unwrap().iter().filter(|served| served.timed_out).count(), 3);
}

#[test]
fn a_quick_right_reading_is_found_among_loops_with_no_wait() {
    let fake = Fake::new(20, &[[LoopsFrom(0); 12].as_slice(), &[Right]].concat(), LoopsFrom(0));
    assert!(chosen(fake.detect().unwrap()).is_pass());
    assert!(!fake.log.lock().unwrap().iter().any(|served| served.timed_out));
}
