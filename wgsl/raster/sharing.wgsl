// Puts idle invocations to work: where a workgroup has fewer items than invocations, several share each item.

import constants::WG;

/// Each of `count` items is shared by 2 to this power invocations. It is at most `most`.
fn sharing_for(count: u32, most: u32) -> u32 {
  if WG == 1u {
    return 0u;
  }
  let spare = i32(countLeadingZeros(count - 1u)) - i32(countLeadingZeros(WG - 1u));
  return u32(clamp(spare, 0, i32(most)));
}
