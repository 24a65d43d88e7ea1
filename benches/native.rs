//! The native side of `npm run bench`, which sends it lines of "COUNT TASK PATH".
//!
//! A count of 0 loads the file: a problem, or a reader's text. Any other is answered with the time and the result.

use serde::Serialize;
use serde_json::{Value, json};
use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use sumstep::{Problem, read_matrix, read_table, read_vector, solve};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The milliseconds that `count` calls take, and the last result.
fn timed<T>(count: usize, work: impl Fn() -> sumstep::Result<T>) -> Outcome<(f64, T)> {
    let start = Instant::now();
    for _ in 1..count {
        black_box(work()?);
    }
    let result = work()?;
    Ok((1000.0 * start.elapsed().as_secs_f64(), result))
}

fn reply((ms, answer): (f64, impl Serialize)) -> Value {
    json!({ "ms": ms, "answer": answer })
}

fn main() -> Outcome<()> {
    if !std::env::args().any(|argument| argument == "--serve") {
        eprintln!("Run `npm run bench -- analyses`, which makes the inputs.");
        return Ok(());
    }
    let (mut text, mut problem) = (String::new(), None);
    for request in std::io::stdin().lines() {
        let request = request?;
        let [count, task, path] = request.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            return Err("expected COUNT TASK PATH".into());
        };
        let answer = match (count.parse()?, task, &problem) {
            (0, ..) => {
                text = std::fs::read_to_string(path)?;
                problem = (task == "solve").then(|| Problem::from_json(&text)).transpose()?;
                Value::Null
            }
            (count, _, Some(problem)) => reply(timed(count, || solve(problem))?),
            (count, "readTable", _) => reply(timed(count, || read_table(&text))?),
            (count, "readVector", _) => reply(timed(count, || read_vector(&text))?),
            (count, ..) => {
                let (ms, matrix) = timed(count, || read_matrix(&text))?;
                reply((ms, json!({ "values": [matrix.values.column(0).as_slice()] })))
            }
        };
        println!("{answer}");
    }
    Ok(())
}
