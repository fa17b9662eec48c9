//! The library's [`Options`] as flags. They come from its own declaration, so none is named here.

use celplay::{OptionFlag, Options};
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::{Map, Value};

pub struct ImportArgs(Options);

impl ImportArgs {
    pub fn are_defaults(&self) -> bool {
        self.0 == Options::new()
    }

    /// For commands that want no texture, so pictures are not packed.
    pub fn options(&self) -> Options {
        self.0.clone().unpacked()
    }
}

fn flags() -> impl Iterator<Item = &'static OptionFlag> {
    Options::FLAGS.iter().filter(|flag| !flag.usage.is_empty())
}

/// The option's default tells what sort of value it takes.
fn argument(flag: &'static OptionFlag) -> Arg {
    let (long, value_name) = flag.usage.split_once(' ').unwrap_or((flag.usage, ""));
    let help = flag.help.trim().trim_end_matches('.');
    let argument = Arg::new(flag.name).long(long).help_heading("Import options").help(help);
    let text = |text: &str| Ok::<_, String>(Value::from(text));
    match (flag.default)() {
        Value::Bool(true) => argument.action(ArgAction::SetFalse).help(format!("Turns this off: {help}")),
        Value::Bool(false) => argument.action(ArgAction::SetTrue),
        Value::Array(_) => argument.value_name(value_name).value_parser(text).action(ArgAction::Append),
        Value::Object(_) => argument.value_name(value_name).value_parser(|text: &str| numbers(flag, text)),
        Value::String(usual) => {
            argument.value_name(value_name).value_parser(text).help(format!("{help} [default: {usual}]"))
        }
        _ => argument.value_name(value_name).value_parser(text),
    }
}

/// Such as `side=32768,steps=2000000`.
fn numbers(flag: &OptionFlag, text: &str) -> Result<Value, String> {
    let field = |pair: &str| {
        let (name, number) = pair.split_once('=').ok_or("write each as NAME=N")?;
        let number: u64 = number.trim().parse().map_err(|_| format!("{number:?} is not a whole number"))?;
        Ok((name.trim().to_owned(), Value::from(number)))
    };
    let table: Value = text.split(',').map(field).collect::<Result<_, String>>()?;
    _ = serde_json::from_value::<Options>(serde_json::json!({flag.name: table})).map_err(|error| error.to_string())?;
    Ok(table)
}

impl clap::Args for ImportArgs {
    fn augment_args(command: Command) -> Command {
        command.args(flags().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ImportArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |flag: &OptionFlag| match (flag.default)() {
            Value::Bool(_) => Some(matches.get_flag(flag.name).into()),
            Value::Array(_) => Some(matches.get_many::<Value>(flag.name)?.cloned().collect()),
            _ => matches.get_one::<Value>(flag.name).cloned(),
        };
        let table: Map<_, _> = flags().filter_map(|flag| Some((flag.name.to_owned(), given(flag)?))).collect();
        let options = serde_json::from_value(table.into());
        options.map(Self).map_err(|cause| clap::Error::raw(clap::error::ErrorKind::ValueValidation, cause))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
