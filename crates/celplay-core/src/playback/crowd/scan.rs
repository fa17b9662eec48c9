//! Finds the members whose time has come, without a branch on any one of them.

/// Members are scanned this many at a time, so that their places fit a byte.
pub(super) const BLOCK: usize = 256;

/// For each byte, the places of its set bits, one to a byte, and how many there are.
static PLACES: [(u64, u8); 256] = {
    let (mut table, mut bits) = ([(0, 0); 256], 1);
    while bits < table.len() {
        let (later, count) = table[bits & (bits - 1)];
        table[bits] = (later << 8 | bits.trailing_zeros() as u64, count + 1);
        bits += 1;
    }
    table
};

/// Lists the places whose time has come, and gives their number.
#[inline]
pub(super) fn list_expired(dues: &[u32], clock: u64, all: bool, places: &mut [u8; BLOCK + 8]) -> usize {
    /// Multiplying by this gathers the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    const EIGHT_ON: u64 = 0x0808_0808_0808_0808;
    let mut flags = [0_u8; BLOCK];
    for (flag, due) in flags.iter_mut().zip(dues) {
        *flag = u8::from(all | ((clock as u32).wrapping_sub(*due) as i32 >= 0));
    }
    let mut count = 0;
    for (octet, &flags) in (0..).zip(flags.as_chunks::<8>().0) {
        let (within, more) = PLACES[(u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56) as usize];
        places[count % BLOCK..][..8].copy_from_slice(&(within + octet * EIGHT_ON).to_le_bytes());
        count += usize::from(more);
    }
    count
}
