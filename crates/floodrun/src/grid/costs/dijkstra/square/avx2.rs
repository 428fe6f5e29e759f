//! The vector instructions behind [`Square`].

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Layer, List, Square};

/// For each set of the 9 cells of a square, the numbers of its moves, packed to the front.
static PACKED: [[u8; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut entry = 0;
    while entry < 512 * 9 {
        let (set, cell) = (entry / 9, entry % 9);
        if set >> cell & 1 == 1 && set >> 4 & 1 == 0 {
            table[set][(set & ((1 << cell) - 1)).count_ones() as usize] = (cell - cell / 5) as u8;
        }
        entry += 1;
    }
    table
};

/// For each set of three open cells, their costs.
static ONES: [[f64; 4]; 8] = {
    let mut table = [[f64::INFINITY; 4]; 8];
    let mut entry = 0;
    while entry < 8 * 3 {
        if (entry / 3) >> (entry % 3) & 1 == 1 {
            table[entry / 3][entry % 3] = 1.0;
        }
        entry += 1;
    }
    table
};

type Rows = [__m256d; 3];

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn relax(
    square: &Square,
    (labels, mask): (&mut [f64], f64),
    (cells, later): (&[u32], &[u32]),
    improved: &mut List,
) -> usize {
    let (cols, mask) = (square.lattice.shape.cols(), _mm256_set1_pd(mask));
    let (deltas, output, mut len) = (deltas(cols), &mut *improved.cells, improved.len);
    let mut done = 0;
    for &cell in cells {
        let Some(corner) = corner(square, cell as usize, labels.len()) else { break };
        if let Some(&soon) = later.get(done) {
            ask_for(square, labels, soon as usize, cols);
        }
        done += 1;
        let mut held = read(Layer::Double(labels), corner, cols);
        held.iter_mut().for_each(|row| *row = _mm256_xor_pd(*row, mask));
        // SAFETY: this function has AVX2.
        let (offers, mut better) = (unsafe { offers(square, held[1], corner, cols) }, 0);
        for row in 0..3 {
            let lanes = _mm256_cmp_pd::<_CMP_LT_OQ>(offers[row], held[row]);
            better |= _mm256_movemask_pd(lanes) << (3 * row);
            let best = _mm256_xor_pd(_mm256_min_pd(offers[row], held[row]), mask);
            let first = corner + row * cols;
            labels[first..first + 4].copy_from_slice(&cast::<_, [f64; 4]>(best));
        }
        output[len..len + 8].copy_from_slice(&targets(cell, deltas, better));
        len += better.count_ones() as usize;
    }
    improved.len = len;
    done
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn tight(
    square: &Square,
    labels: &[f64],
    cells: &[u32],
    (to, from): (&mut List, &mut [u32]),
) -> usize {
    let cols = square.lattice.shape.cols();
    let (deltas, output, mut len) = (deltas(cols), &mut *to.cells, to.len);
    let mut done = 0;
    for &cell in cells {
        let Some(corner) = corner(square, cell as usize, labels.len()) else { break };
        done += 1;
        let held = read(Layer::Double(labels), corner, cols);
        // SAFETY: this function has AVX2.
        let (offers, mut tight) = (unsafe { offers(square, held[1], corner, cols) }, 0);
        for row in 0..3 {
            // A difference, so that infinity does not equal itself.
            let gap = _mm256_sub_pd(offers[row], held[row]);
            let lanes = _mm256_cmp_pd::<_CMP_EQ_OQ>(gap, _mm256_setzero_pd());
            tight |= _mm256_movemask_pd(lanes) << (3 * row);
        }
        output[len..][..8].copy_from_slice(&targets(cell, deltas, tight));
        from[len..][..8].fill(cell);
        len += tight.count_ones() as usize;
    }
    to.len = len;
    done
}

/// The top left of the square around `cell`, if three rows of four can be read from there.
#[inline(always)]
fn corner(square: &Square, cell: usize, len: usize) -> Option<usize> {
    let cols = square.lattice.shape.cols();
    (square.lattice.is_inner(cell) && cell + cols + 3 <= len).then(|| cell - cols - 1)
}

#[inline(always)]
fn ask_for(square: &Square, labels: &[f64], cell: usize, cols: usize) {
    Layer::Double(labels).prefetch(cell, cols);
    square.costs.prefetch(cell, cols);
    square.arrival.inspect(|arrival| arrival.prefetch(cell, cols));
}

/// What the middle cell offers to each cell of the square. `labels` is the middle row.
///
/// # Safety
/// The CPU must have AVX2. A function that says so with `target_feature` cannot be forced inline.
#[inline(always)]
#[allow(unsafe_op_in_unsafe_fn)]
unsafe fn offers(square: &Square, labels: __m256d, corner: usize, cols: usize) -> Rows {
    let middle = |row| _mm256_permute4x64_pd::<0b01_01_01_01>(row);
    let costs = read(square.costs, corner, cols);
    let left = _mm256_mul_pd(middle(costs[1]), _mm256_set1_pd(square.share));
    let mut offers = costs;
    for (offer, lengths) in offers.iter_mut().zip(square.lengths) {
        let entered = _mm256_mul_pd(*offer, _mm256_set1_pd(1.0 - square.share));
        *offer = _mm256_mul_pd(_mm256_add_pd(left, entered), cast(lengths));
    }
    if square.speed != 1.0 {
        offers.iter_mut().for_each(|row| *row = _mm256_div_pd(*row, _mm256_set1_pd(square.speed)));
    }
    offers.iter_mut().for_each(|row| *row = _mm256_add_pd(middle(labels), *row));
    if square.lattice.minds_corners() {
        // A cost less itself is 0, or NaN on a wall, which spoils the diagonals beside it.
        let spoilt = |costs| _mm256_sub_pd(costs, costs);
        for row in [0, 2] {
            let sides = _mm256_add_pd(spoilt(costs[1]), spoilt(middle(costs[row])));
            offers[row] = _mm256_add_pd(offers[row], sides);
        }
    }
    if let Some(arrival) = square.arrival {
        for (offer, arrival) in offers.iter_mut().zip(read(arrival, corner, cols)) {
            *offer = _mm256_max_pd(_mm256_xor_pd(arrival, _mm256_set1_pd(-0.0)), *offer);
        }
    }
    offers
}

#[inline(always)]
fn read(layer: Layer, corner: usize, cols: usize) -> Rows {
    #[inline(always)]
    fn four<T: Copy>(values: &[T], first: usize) -> [T; 4] {
        let values = &values[first..first + 4];
        [values[0], values[1], values[2], values[3]]
    }
    let rows = |row: &dyn Fn(usize) -> [f64; 4]| {
        [cast(row(corner)), cast(row(corner + cols)), cast(row(corner + 2 * cols))]
    };
    match layer {
        Layer::Level => [cast([1.0; 4]); 3],
        Layer::Open(open) => rows(&|first| ONES[open.window(first) as usize % 8]),
        Layer::Coded(bytes, meanings) => {
            rows(&|first| four(bytes, first).map(|byte| meanings[usize::from(byte)]))
        }
        Layer::Single(values) => rows(&|first| four(values, first).map(f64::from)),
        Layer::Double(values) => rows(&|first| four(values, first)),
    }
}

#[inline(always)]
fn deltas(cols: usize) -> __m256i {
    let cols = cols as i32;
    cast([-cols - 1, -cols, 1 - cols, -1, 1, cols - 1, cols, cols + 1])
}

/// The cells of the square around `cell` that are in `set`, and then anything.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn targets(cell: u32, deltas: __m256i, set: i32) -> [u32; 8] {
    let moves = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(PACKED[set as usize % 512])));
    let deltas = _mm256_permutevar8x32_epi32(deltas, moves);
    cast(_mm256_add_epi32(deltas, _mm256_set1_epi32(cell as i32)))
}
