// An audio mixer. Loud samples overflow the sum in mad_sat, which must then saturate.
#include "channel.inc"

kernel void ramp(global long *samples, long step) {
  int i = get_global_id(0);
  samples[i] = (i - 32) * step;
}

long gain_of(constant Channel *channel) { return channel->muted ? 0 : channel->gain; }

kernel void mix_down(global long *out, global const long *samples, constant Channel *channels,
                local long *tile) {
  size_t i = get_global_id(0), lane = get_local_id(0);
  tile[lane] = samples[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  long sum = 0;
  for (int c = 0; c < CHANNELS; c++)
    sum = mad_sat(tile[(lane + channels[c].delay) % TILE], gain_of(&channels[c]), sum);
  out[i] = sum;
}
