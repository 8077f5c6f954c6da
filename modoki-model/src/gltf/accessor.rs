//! Typed lists from a file's buffers.

use gltf_json::accessor::sparse::Sparse;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::{Accessor, Index};

use super::{Gltf, Outcome, refuse, valid, within};

/// How many more numbers a file may unfold to. Accessors can overlap, or have no bytes at all, so a
/// small file could otherwise fill the memory.
pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn of(file: &Gltf) -> Self {
        let bytes: usize = file.buffers.iter().map(Vec::len).sum();
        Self(bytes.saturating_mul(32).saturating_add(1 << 24).min(1 << 29))
    }

    pub(super) fn spend(&mut self, numbers: usize) -> Outcome<()> {
        let Some(left) = self.0.checked_sub(numbers) else {
            refuse!("the model unfolds to far more than its file holds");
        };
        self.0 = left;
        Ok(())
    }
}

pub(super) struct Reader<'a> {
    pub(super) file: &'a Gltf,
    pub(super) budget: Budget,
}

/// How one item lies in its bytes.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
}

impl Layout {
    fn size(self) -> usize {
        self.component.size() * self.width
    }
}

impl Reader<'_> {
    /// Items of one of `types`. What an item lacks of `N` numbers is 1, as a colour's alpha is.
    pub(super) fn floats<const N: usize>(
        &mut self,
        index: Index<Accessor>,
        types: &[Type],
    ) -> Outcome<Vec<[f32; N]>> {
        let is_normalized = self.file.get(index, "accessor")?.normalized;
        self.read(index, types, 1.0, |component, bytes| float(component, bytes, is_normalized))
    }

    pub(super) fn integers<const N: usize>(
        &mut self,
        index: Index<Accessor>,
        type_: Type,
    ) -> Outcome<Vec<[u32; N]>> {
        let accessor = self.file.get(index, "accessor")?;
        let component = valid(&accessor.component_type, "componentType");
        component
            .and_then(|it| unsigned(it.0))
            .map_err(within(format_args!("accessor {index}")))?;
        self.read(index, &[type_], 0, |_, bytes| integer(bytes))
    }

    fn read<T: Copy + Default, const N: usize>(
        &mut self,
        index: Index<Accessor>,
        types: &[Type],
        padding: T,
        number: impl Fn(ComponentType, &[u8]) -> T,
    ) -> Outcome<Vec<[T; N]>> {
        let (file, budget) = (self.file, &mut self.budget);
        let accessor = file.get(index, "accessor")?;
        let mut read = || {
            let type_ = valid(&accessor.type_, "type")?;
            if !types.contains(&type_) {
                refuse!("it holds {type_:?}, where {:?} is needed", types[0]);
            }
            let component = valid(&accessor.component_type, "componentType")?.0;
            let layout = Layout { component, width: type_.multiplicity() };
            let count = usize::try_from(accessor.count.0).unwrap_or(usize::MAX);
            let item = |bytes: &[u8]| {
                let mut item = [padding; N];
                for (slot, bytes) in item.iter_mut().zip(bytes.chunks_exact(component.size())) {
                    *slot = number(component, bytes);
                }
                item
            };
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            let stored = accessor.buffer_view.map(|view| items(file, view, offset, layout, count));
            let stored = stored.transpose()?;
            budget.spend(count.saturating_mul(N))?;
            let mut list = match stored {
                Some(stored) => stored.map(item).collect(),
                None => vec![item(&[0; 64][..layout.size()]); count],
            };
            if let Some(sparse) = &accessor.sparse {
                for (at, bytes) in replacements(file, sparse, layout, count)? {
                    let Some(slot) = list.get_mut(at) else {
                        refuse!("its sparse index {at} is beyond its {count} items");
                    };
                    *slot = item(bytes);
                }
            }
            Ok(list)
        };
        read().map_err(within(format_args!("accessor {index}")))
    }
}

/// The bytes of each item.
fn items(
    file: &Gltf,
    view: Index<gltf_json::buffer::View>,
    offset: u64,
    layout: Layout,
    count: usize,
) -> Outcome<impl Iterator<Item = &[u8]>> {
    let (bytes, size) = (file.view(view)?, layout.size());
    let stride = file.get(view, "buffer view")?.byte_stride.map(|stride| stride.0);
    let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
    if stride < size {
        refuse!("its items have {size} bytes, and buffer view {view} has a stride of {stride}");
    }
    let length =
        count.checked_sub(1).map_or(0, |it| it.saturating_mul(stride).saturating_add(size));
    let span = usize::try_from(offset).ok().and_then(|offset| bytes.get(offset..)?.get(..length));
    let Some(span) = span else { refuse!("its {count} items run past buffer view {view}") };
    Ok(span.chunks(stride).map(move |item| &item[..size]))
}

fn replacements<'a>(
    file: &'a Gltf,
    Sparse { count, indices, values, .. }: &Sparse,
    layout: Layout,
    most: usize,
) -> Outcome<impl Iterator<Item = (usize, &'a [u8])> + use<'a>> {
    let Some(count) = usize::try_from(count.0).ok().filter(|&count| count <= most) else {
        refuse!("it has more sparse values than its {most} items");
    };
    let component = unsigned(valid(&indices.component_type, "componentType")?.0)?;
    let index = Layout { component, width: 1 };
    let places = items(file, indices.buffer_view, indices.byte_offset.0, index, count)?;
    let values = items(file, values.buffer_view, values.byte_offset.0, layout, count)?;
    Ok(places.map(|bytes| integer(bytes) as usize).zip(values))
}

fn unsigned(component: ComponentType) -> Outcome<ComponentType> {
    match component {
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => Ok(component),
        _ => refuse!("it holds {component:?}, where unsigned integers are needed"),
    }
}

#[inline]
fn integer(bytes: &[u8]) -> u32 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => 0,
    }
}

#[inline]
fn float(component: ComponentType, bytes: &[u8], is_normalized: bool) -> f32 {
    let bits = integer(bytes);
    let (value, greatest) = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => (f32::from(bits as i8), 127.0),
        ComponentType::U8 => (bits as f32, 255.0),
        ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
        ComponentType::U16 => (bits as f32, 65_535.0),
        ComponentType::U32 => (bits as f32, u32::MAX as f32),
    };
    if is_normalized { (value / greatest).max(-1.0) } else { value }
}
