//! The reference solvers, on one core. The crate exports nothing, so their files are compiled in here.

use std::hint::black_box;
use std::time::Instant;

use crate::harness::Target::AtMost;
use crate::harness::report;

#[path = "../../src/challenge/lock/atlas.rs"]
#[allow(dead_code)]
mod atlas;
#[path = "../../src/challenge/hexblock/search/mod.rs"]
mod hexblock;
#[path = "../../src/challenge/lock/solve.rs"]
mod lock;

type Line = (u8, u8);

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

pub fn solvers() {
    let digits = |number: u32| std::array::from_fn::<_, 6, _>(|place| (number >> (20 - 4 * place) & 15) as u8);
    let required = [0x464fa6, 0x35bf12, 0x111126, 0xff7fff, 0x565656, 0xabcdef, 0x1357bd, 0x8c6a42, 0xab7845, 0x349a67];
    let ten = seconds(|| required.map(|number| hexblock::solve(digits(number))));
    report("hexblock: the ten required inputs", ten * 1e3, " ms", AtMost(50.0), "Its one-time table included");

    let multisets = (0x111111..=0xffffff).map(digits).filter(|digits| digits.is_sorted());
    let times: Vec<_> = multisets.map(|digits| seconds(|| hexblock::solve(digits))).collect();
    report("hexblock: the slowest input", times.iter().copied().fold(0.0, f64::max) * 1e3, " ms", AtMost(1000.0), "");
    report("hexblock: all 38,760 multisets", times.iter().sum(), " s", AtMost(40.0), "");

    let drawn = |path: Vec<u8>| path.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<Line>>();
    let pictures: Vec<_> = atlas::pictures().into_iter().map(|paths| drawn(paths[0].path())).collect();
    let all = seconds(|| assert_eq!(pictures.iter().map(|lines| lock::paths(lines).len()).sum::<usize>(), 389_112));
    report("android-lock: all 285,612 pictures", all, " s", AtMost(1.0), "");
}
