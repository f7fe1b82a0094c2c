//! The border between Rust and the page.
//!
//! The page calls plain Rust functions by name, with their arguments and results as JSON. The table of [`Calls`]
//! that answers them also writes their TypeScript, so the two sides cannot disagree.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::marker::PhantomData;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::{Config, TS, TypeVisitor};

/// The contents of a file. `engine/call.ts` sends each byte as the low half of a character.
#[derive(TS)]
#[ts(type = "Uint8Array")]
pub struct Bytes(pub Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(String::deserialize(json)?.chars().map(|symbol| symbol as u8).collect()))
    }
}

/// A way to tell the page something in the course of a call.
pub struct Channel<T> {
    name: &'static str,
    message: PhantomData<T>,
}

impl<T: Serialize> Channel<T> {
    /// The page listens to it by this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, message: PhantomData }
    }

    /// Sends a message.
    pub fn emit(&self, message: &T) {
        if let Ok(text) = serde_json::to_string(&(self.name, message)) {
            crate::emit(&text);
        }
    }
}

/// What the methods work on: one object of each type.
type Objects = HashMap<TypeId, Box<dyn Any>>;
type Answer = Box<dyn Fn(&mut Objects, &str) -> Result<String>>;
/// Writes a TypeScript type, and declares those that it names.
type Describe = fn(&mut Declarations) -> String;

/// All that the page can call, and hear.
#[derive(Default)]
pub struct Calls {
    answers: BTreeMap<&'static str, (Answer, Describe)>,
    channels: BTreeMap<&'static str, Describe>,
    others: Vec<Describe>,
    objects: Objects,
}

impl Calls {
    /// Offers a function.
    pub fn function<A, R>(&mut self, name: &'static str, function: impl Function<A, R>)
    where
        A: Arguments,
        R: Serialize + TS + 'static,
    {
        self.offer(name, move |_, arguments| function.apply(arguments));
    }

    /// Offers a method. Its object is made at the first call, and shared by all the methods of its type.
    pub fn method<T, A, R>(&mut self, name: &'static str, method: impl Method<T, A, R>)
    where
        T: Default + 'static,
        A: Arguments,
        R: Serialize + TS + 'static,
    {
        self.offer(name, move |objects, arguments| {
            let object = objects.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
            method.apply(object.downcast_mut().expect("it is kept by its type"), arguments)
        });
    }

    fn offer<A: Arguments, R: Serialize + TS + 'static>(
        &mut self,
        name: &'static str,
        call: impl Fn(&mut Objects, A) -> Result<R> + 'static,
    ) {
        let answer: Answer = Box::new(move |objects, arguments| {
            Ok(serde_json::to_string(&call(objects, A::read(arguments)?)?)?)
        });
        let describe: Describe = |known| {
            format!(
                "{{ takes: [{}]; gives: {} }}",
                A::describe(known).join(", "),
                known.name::<R>()
            )
        };
        assert!(self.answers.insert(name, (answer, describe)).is_none(), "two calls are {name}");
    }

    /// Declares a channel.
    pub fn channel<T: TS + 'static>(&mut self, channel: &Channel<T>) {
        self.channels.insert(channel.name, Declarations::name::<T>);
    }

    /// Declares a type that reaches a page by some other way.
    pub fn declare<T: TS + 'static>(&mut self) {
        self.others.push(Declarations::name::<T>);
    }

    /// Carries out a call, whose arguments are a JSON array.
    pub fn answer(&mut self, name: &str, arguments: &str) -> Result<String> {
        let (answer, _) = self.answers.get(name).with_context(|| format!("no call is {name}"))?;
        answer(&mut self.objects, arguments)
    }

    /// The TypeScript of the calls, the channels, and every type that they reach.
    pub fn typescript(&self) -> Result<String> {
        let mut known = Declarations::default();
        let mut member =
            |name, describe: Describe| format!("  {name}: {};\n", describe(&mut known));
        let calls: String = self.answers.iter().map(|(name, call)| member(name, call.1)).collect();
        let channels: String = self.channels.iter().map(|(name, &of)| member(name, of)).collect();
        self.others.iter().for_each(|describe| _ = describe(&mut known));
        if let Some(name) = known.clash {
            bail!("two different types are named {name}");
        }
        let types: String = known.texts.into_values().collect();
        Ok(format!(
            "export type Calls = {{\n{calls}}};\nexport type Channels = {{\n{channels}}};\n{types}"
        ))
    }
}

/// The TypeScript declarations of the types that have been met.
#[derive(Default)]
pub struct Declarations {
    seen: HashSet<TypeId>,
    texts: BTreeMap<String, String>,
    clash: Option<String>,
}

impl Declarations {
    fn config() -> Config {
        Config::new().with_large_int("number")
    }

    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&Self::config())
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let (name, text) =
                (T::ident(&Self::config()), format!("export {}\n", T::decl(&Self::config())));
            if self.texts.insert(name.clone(), text.clone()).is_some_and(|other| other != text) {
                self.clash = Some(name);
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// The arguments of a call, as a tuple.
pub trait Arguments: Sized + 'static {
    /// Reads them from a JSON array.
    fn read(json: &str) -> serde_json::Result<Self>;
    /// Their TypeScript types.
    fn describe(known: &mut Declarations) -> Vec<String>;
}

/// A function that the page can call.
pub trait Function<A, R>: 'static {
    /// Calls it.
    fn apply(&self, arguments: A) -> Result<R>;
}

/// A method that the page can call.
pub trait Method<T, A, R>: 'static {
    /// Calls it.
    fn apply(&self, object: &mut T, arguments: A) -> Result<R>;
}

impl Arguments for () {
    fn read(_: &str) -> serde_json::Result<Self> {
        Ok(())
    }

    fn describe(_: &mut Declarations) -> Vec<String> {
        Vec::new()
    }
}

/// Implements the three traits for so many arguments, and for any fewer.
macro_rules! arities {
    () => { arities!(@call); };
    ($first:ident $First:ident $(, $value:ident $Type:ident)*) => {
        arities!(@read $First $(, $Type)*);
        arities!(@call $first $First $(, $value $Type)*);
        arities!($($value $Type),*);
    };
    (@read $($Type:ident),*) => {
        impl<$($Type: DeserializeOwned + TS + 'static),*> Arguments for ($($Type,)*) {
            fn read(json: &str) -> serde_json::Result<Self> {
                serde_json::from_str(json)
            }

            fn describe(known: &mut Declarations) -> Vec<String> {
                vec![$(known.name::<$Type>()),*]
            }
        }
    };
    (@call $($value:ident $Type:ident),*) => {
        impl<F: Fn($($Type),*) -> Result<R> + 'static, R, $($Type),*> Function<($($Type,)*), R> for F {
            fn apply(&self, ($($value,)*): ($($Type,)*)) -> Result<R> {
                self($($value),*)
            }
        }

        impl<F: Fn(&mut T, $($Type),*) -> Result<R> + 'static, T, R, $($Type),*> Method<T, ($($Type,)*), R> for F {
            fn apply(&self, object: &mut T, ($($value,)*): ($($Type,)*)) -> Result<R> {
                self(object, $($value),*)
            }
        }
    };
}
arities!(a A, b B, c C, d D, e E);
