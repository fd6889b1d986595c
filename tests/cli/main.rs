//! Tests through the binary, a module per job.

mod agreement;
mod answers;
mod archives;
mod arrays;
mod audit;
mod cases;
mod choosing;
mod console_game;
mod data_sets;
mod expect;
mod faults;
mod forfeits;
mod forms;
mod formulas;
mod games;
mod gate;
mod generate;
mod jobs;
mod legal;
mod library;
mod limits;
mod long_lists;
mod manual;
mod marks;
#[cfg(unix)]
mod memory;
mod normalization;
mod open_questions;
mod own_text;
mod page;
mod panics;
mod plain_job;
mod play;
mod reading;
mod redirection;
mod replacing;
mod replies;
mod review;
mod roles;
#[cfg(unix)]
mod screen;
mod shapes;
mod show;
mod solve;
mod spreadsheets;
mod steering;
mod story;
mod support;
mod thresholds;
mod totals;
mod trailing;
#[cfg(unix)]
mod unix;
mod whole_file;
#[cfg(windows)]
mod windows;
mod winners;
mod writers;
