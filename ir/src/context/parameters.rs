//! The parameters of a dialect's type or attribute, with their Rust type erased.

use std::any::Any;
use std::hash::{Hash, Hasher};

trait Erased: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<P: Hash + Eq + Send + Sync + 'static> Erased for P {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

pub(crate) struct Parameters(Box<dyn Erased>);

impl Parameters {
    pub(crate) fn new<P: Hash + Eq + Send + Sync + 'static>(parameters: P) -> Self {
        Self(Box::new(parameters))
    }

    pub(crate) fn get<P: 'static>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Parameters {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0 as &dyn Any)
    }
}

impl Eq for Parameters {}

impl Hash for Parameters {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).hash_into(hasher);
    }
}

/// Makes definitions equal when their names are: a `const` has no one address.
macro_rules! identified_by_name {
    ($definition:ty) => {
        impl PartialEq for $definition {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name
            }
        }

        impl Eq for $definition {}

        impl std::hash::Hash for $definition {
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                self.name.hash(hasher);
            }
        }
    };
}
pub(crate) use identified_by_name;
