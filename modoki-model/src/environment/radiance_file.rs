//! Reads Radiance pictures. Rows are scaled down as they come, so a huge file takes little memory.

use super::map::{pack, power_of_two};
use super::{EnvironmentMap, EnvironmentMapError};
use EnvironmentMapError::{Damaged, Size, UnknownFormat, Unsupported};

/// Red, green and blue mantissas, and their exponent.
type Rgbe = [u8; 4];

const CUT_SHORT: EnvironmentMapError = Damaged("it ends before its last row");
const OVERRUN: EnvironmentMapError = Damaged("a run of pixels does not fit its row");

struct Layout {
    width: usize,
    height: usize,
    is_bottom_up: bool,
    is_right_to_left: bool,
}

pub(super) fn decode(
    mut bytes: &[u8],
    longest_side: u32,
) -> Result<EnvironmentMap, EnvironmentMapError> {
    let Layout { width, height, is_bottom_up, is_right_to_left } = read_header(&mut bytes)?;
    let shrink = width.max(height).div_ceil(longest_side as usize);
    let (new_width, new_height) = (width.div_ceil(shrink), height.div_ceil(shrink));

    let mut row = vec![Rgbe::default(); width];
    // Red, green, blue, and the number of pixels.
    let mut sums = vec![[0.0_f32; 4]; new_width];
    let mut texels = Vec::new();
    for y in 0..height {
        read_row(&mut bytes, &mut row)?;
        for (x, &[red, green, blue, exponent]) in row.iter().enumerate() {
            // Anything above the upper limit is clipped anyway, and now no sum can overflow.
            let scale = match exponent {
                ..10 => 0.0,
                _ => power_of_two(i32::from(exponent.min(200)) - 136),
            };
            let sum = &mut sums[x * new_width / width];
            sum[0] += f32::from(red) * scale;
            sum[1] += f32::from(green) * scale;
            sum[2] += f32::from(blue) * scale;
            sum[3] += 1.0;
        }
        if (y + 1) * new_height / height > y * new_height / height {
            texels.extend(sums.iter().map(|&[r, g, b, n]| pack([r / n, g / n, b / n])));
            sums.fill([0.0; 4]);
        }
    }
    if is_bottom_up {
        texels.reverse();
    }
    if is_bottom_up != is_right_to_left {
        texels.chunks_mut(new_width).for_each(<[u32]>::reverse);
    }
    Ok(EnvironmentMap { width: new_width as u32, height: new_height as u32, texels })
}

fn read_header(bytes: &mut &[u8]) -> Result<Layout, EnvironmentMapError> {
    match bytes {
        [b'#', b'?', ..] => {}
        [0x76, 0x2f, 0x31, 0x01, ..] => return Err(Unsupported("OpenEXR")),
        [0xff, 0xd8, ..] => return Err(Unsupported("JPEG, with or without a gain map,")),
        _ => return Err(UnknownFormat),
    }
    loop {
        let line = read_line(bytes)?;
        match line.strip_prefix(b"FORMAT=").map(<[u8]>::trim_ascii) {
            None if line.is_empty() => break,
            None | Some(b"32-bit_rle_rgbe") => {}
            Some(b"32-bit_rle_xyze") => return Err(Unsupported("XYZ colour")),
            Some(_) => return Err(Damaged("its FORMAT is not 32-bit_rle_rgbe")),
        }
    }

    const NO_SIZE: EnvironmentMapError =
        Damaged("no size, such as `-Y 512 +X 1024`, follows its header");
    let words: Vec<_> = str::from_utf8(read_line(bytes)?)
        .map_err(|_| NO_SIZE)?
        .split_whitespace()
        .take(5)
        .collect();
    match words[..] {
        [rows @ ("-Y" | "+Y"), height, columns @ ("+X" | "-X"), width] => {
            let (Ok(width), Ok(height)) = (width.parse(), height.parse()) else {
                return Err(NO_SIZE);
            };
            let sides = 1..=u64::from(EnvironmentMap::MAX_SIDE);
            if !(sides.contains(&width) && sides.contains(&height)) {
                return Err(Size(width, height));
            }
            Ok(Layout {
                width: width as usize,
                height: height as usize,
                is_bottom_up: rows == "+Y",
                is_right_to_left: columns == "-X",
            })
        }
        ["+X" | "-X", _, "-Y" | "+Y", _] => Err(Unsupported("a picture stored in columns")),
        _ => Err(NO_SIZE),
    }
}

fn read_line<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], EnvironmentMapError> {
    let end = bytes.iter().position(|&byte| byte == b'\n');
    let line = take(bytes, end.ok_or(Damaged("it ends in its header"))? + 1)?;
    Ok(line.trim_ascii())
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], EnvironmentMapError> {
    bytes.split_off(..count).ok_or(CUT_SHORT)
}

fn read_row(bytes: &mut &[u8], row: &mut [Rgbe]) -> Result<(), EnvironmentMapError> {
    match **bytes {
        [2, 2, high @ ..0x80, low, ref rest @ ..] if row.len() >= 8 => {
            if usize::from(u16::from_be_bytes([high, low])) != row.len() {
                return Err(Damaged("a row is not as wide as the picture"));
            }
            *bytes = rest;
            (0..4).try_for_each(|channel| read_channel(bytes, row, channel))
        }
        _ => read_whole_pixels(bytes, row),
    }
}

/// The usual form: each channel by itself, in runs and literal stretches.
fn read_channel(
    bytes: &mut &[u8],
    mut row: &mut [Rgbe],
    channel: usize,
) -> Result<(), EnvironmentMapError> {
    while !row.is_empty() {
        let (count, given) = match usize::from(take(bytes, 1)?[0]) {
            0 => return Err(Damaged("a run of pixels is empty")),
            count @ ..=128 => (count, count),
            count => (count - 128, 1),
        };
        let (pixels, values) = (row.split_off_mut(..count).ok_or(OVERRUN)?, take(bytes, given)?);
        for (pixel, &value) in pixels.iter_mut().zip(values.iter().cycle()) {
            pixel[channel] = value;
        }
    }
    Ok(())
}

/// The older form. The pixel (1, 1, 1, n) repeats the last, and each further one counts 256 times more.
fn read_whole_pixels(bytes: &mut &[u8], row: &mut [Rgbe]) -> Result<(), EnvironmentMapError> {
    let (mut at, mut unit) = (0, 1_usize);
    while at < row.len() {
        let (&pixel, rest) = bytes.split_first_chunk::<4>().ok_or(CUT_SHORT)?;
        *bytes = rest;
        if let ([1, 1, 1, count], 1..) = (pixel, at) {
            let (last, count) = (row[at - 1], unit.saturating_mul(count.into()));
            row[at..].get_mut(..count).ok_or(OVERRUN)?.fill(last);
            (at, unit) = (at + count, unit.saturating_mul(256));
        } else {
            row[at] = pixel;
            (at, unit) = (at + 1, 1);
        }
    }
    Ok(())
}
