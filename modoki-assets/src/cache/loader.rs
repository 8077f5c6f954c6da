use std::any::Any;
use std::pin::Pin;
use std::sync::Arc;

use modoki_ecs::AssetKind;

use super::LoadContext;

/// Why a loader gave up. Any error converts with `?`, and a message with `.into()`. The warning
/// names the file, so the message need not.
pub type LoadError = Box<dyn std::error::Error + Send + Sync>;

/// Turns files into assets of one kind. It runs on the worker pool.
///
/// An asset keeps an [`AssetRef`](modoki_ecs::AssetRef) to each other asset that it needs, and
/// declares it with [`LoadContext::depend_on`]. So assets can refer to each other in a circle, and
/// one reloads without those that use it.
pub trait AssetLoader: Send + Sync + 'static {
    /// What it makes.
    type Asset: AssetKind + Send + Sync;

    /// Loads one. Write it as an `async fn`. A panic counts as an error.
    fn load(
        &self,
        context: &mut LoadContext,
    ) -> impl Future<Output = Result<Self::Asset, LoadError>> + Send;

    /// What stands in for an asset that is missing or broken. The default is nothing.
    fn placeholder(&self) -> Option<Self::Asset> {
        None
    }
}

pub(super) type AnyAsset = Arc<dyn Any + Send + Sync>;
type Loading<'a> = Pin<Box<dyn Future<Output = Result<AnyAsset, LoadError>> + Send + 'a>>;

pub(super) trait AnyLoader: Send + Sync {
    fn load_any<'a>(&'a self, context: &'a mut LoadContext) -> Loading<'a>;
}

impl<L: AssetLoader> AnyLoader for L {
    fn load_any<'a>(&'a self, context: &'a mut LoadContext) -> Loading<'a> {
        Box::pin(async move { Ok(Arc::new(self.load(context).await?) as AnyAsset) })
    }
}
