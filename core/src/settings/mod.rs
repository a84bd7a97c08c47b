//! What a setting is. The settings themselves are declared beside the code that reads them, with [`settings!`].
//!
//! Code reads a setting as a typed field. Menus and files, which treat all settings alike, reach the same field
//! by its [`Key`], as a [`Value`] that can be read from text, written and stepped.

mod value;

pub use value::{Choice, Count, Direction, Form, Value, ValueError, variant_named};

/// What a setting is called.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// In files. It never changes.
    pub name: &'static str,
    /// In menus.
    pub label: &'static str,
}

/// Stands for one setting.
pub type Key = &'static Names;

/// A struct whose fields are settings, or other such structs.
pub trait Table {
    /// All of its settings.
    fn keys() -> impl Iterator<Item = Key>;
    /// The value of the setting with this name, if it has one.
    fn value(&self, name: &str) -> Option<&dyn Value>;
    /// The same, to change.
    fn value_mut(&mut self, name: &str) -> Option<&mut dyn Value>;

    /// The key of the setting with this name.
    fn key(name: &str) -> Option<Key> {
        Self::keys().find(|key| key.name == name)
    }

    /// Moves a setting to its next value, as a menu does.
    fn step(&mut self, key: Key, direction: Direction) {
        if let Some(value) = self.value_mut(key.name) {
            value.step(direction);
        }
    }
}

/// Declares a struct of settings, with a `DEFAULT`, a [`Key`] for each, and its [`Table`].
///
/// ```
/// use bonfire_core::settings::{Count, Direction, Table};
///
/// bonfire_core::settings! {
///     /// A kettle's settings.
///     pub struct Kettle {
///         /// How much it boils.
///         CUPS "Cups" cups: Count<1, 6> = Count::new(2);
///     }
/// }
///
/// let mut kettle = Kettle::DEFAULT;
/// kettle.step(Kettle::CUPS, Direction::Up);
/// assert_eq!(kettle.cups.get(), 3);
/// ```
#[macro_export]
macro_rules! settings {
    (
        $(#[$about:meta])*
        pub struct $table:ident {
            $($(#[$doc:meta])* $key:ident $label:literal $field:ident: $type:ty = $default:expr;)*
        }
        $(including { $($(#[$part_doc:meta])* $part:ident: $part_type:ty,)* })?
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $table {
            $($($(#[$part_doc])* pub $part: $part_type,)*)?
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $table {
            /// Every setting at its default.
            pub const DEFAULT: Self = Self { $($($part: <$part_type>::DEFAULT,)*)? $($field: $default,)* };
            $(
                $(#[$doc])*
                pub const $key: $crate::settings::Key =
                    &$crate::settings::Names { name: stringify!($field), label: $label };
            )*
        }

        impl Default for $table {
            fn default() -> Self {
                Self::DEFAULT
            }
        }

        impl $crate::settings::Table for $table {
            fn keys() -> impl Iterator<Item = $crate::settings::Key> {
                let own: &[$crate::settings::Key] = &[$(Self::$key,)*];
                core::iter::empty()$($(.chain(<$part_type>::keys()))*)?.chain(own.iter().copied())
            }

            fn value(&self, name: &str) -> Option<&dyn $crate::settings::Value> {
                match name {
                    $(stringify!($field) => Some(&self.$field),)*
                    _ => None$($(.or_else(|| self.$part.value(name)))*)?,
                }
            }

            fn value_mut(&mut self, name: &str) -> Option<&mut dyn $crate::settings::Value> {
                match name {
                    $(stringify!($field) => Some(&mut self.$field),)*
                    _ => None$($(.or_else(|| self.$part.value_mut(name)))*)?,
                }
            }
        }
    };
}
