//! A map that holds one value of each Rust type.

use std::any::Any;
use std::sync::Arc;

/// Lets a lower layer keep a higher one's data without naming its type. A clone shares the values.
#[derive(Clone, Default)]
pub(crate) struct TypeMap(Vec<Arc<dyn Any + Send + Sync>>);

impl TypeMap {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    /// Changes the value of type `T`, which starts as the default. Clones of the map keep the old one.
    pub fn update<T: Any + Clone + Default + Send + Sync>(&mut self, change: impl FnOnce(&mut T)) {
        let mut value = self.get::<T>().cloned().unwrap_or_default();
        change(&mut value);
        self.0.retain(|other| !other.is::<T>());
        self.0.push(Arc::new(value));
    }
}
