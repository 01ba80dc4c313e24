//! What happens to answers when the judge itself is stopped.

use rustix::process::{Pid, Signal, kill_process};

use super::{ALL, everywhere};
use crate::support::{Said, needs, wait_until};

#[test]
fn no_answer_outlives_the_judge_and_ctrl_c_prints_what_there_is() {
    needs!("gcc");
    everywhere(&ALL, |bench| {
        bench.answer("a-quick.c", "puts(\"ok\");");
        bench.answer(
            "b-stuck.c",
            &format!(
                "signal(SIGTERM,SIG_IGN);signal(SIGINT,SIG_IGN);{}fork();sleep(120);",
                bench.take_tag()
            ),
        );
        for signal in [Signal::INT, Signal::KILL] {
            let judge = bench.start(&["run", "--format", "json", "--jobs", "1", "--timeout", "1h"]);
            wait_until("the answer is running", || bench.tagged_processes() == 2);
            kill_process(Pid::from_child(&judge), signal).unwrap();
            let said = Said::from(judge.wait_with_output().unwrap());
            wait_until("the answer is gone", || bench.tagged_processes() == 0);
            if signal == Signal::INT {
                let said = said.exits(130);
                assert_eq!(
                    (said.answers().len(), &said.answer("a-quick.c")["verdict"]),
                    (1, &"pass".into())
                );
            }
        }
    });
}
