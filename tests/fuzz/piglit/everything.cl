/*!
[config]
name: every kind of argument   # a remark
clc_version_min: 10
build_options: -D SCALE=2
kernel_name: k
dimensions: 2
global_size: 2 1 0

[test]
name: first
arg_out: 0 buffer float3[2] 1.0 0.0 nan \
                            -inf 0x1.8p+1 1e-7 tolerance 2 ulp
arg_in: 1 buffer int[4] repeat 0xffffffff 010
arg_out: 1 buffer int[4] 2147483647 2 3 4 tolerance 1
arg_in: 2 int2 -1 2
arg_in: 3 long4 NULL

[test]
local_size: NULL
global_offset: 1 0 0
arg_in: 0 buffer uint[4] random
arg_out: 0 buffer uint[4] 0x80000000 0x3f800000 0 0
arg_in: 1 buffer int[1] NULL
arg_in: 3 int NULL

[test]
kernel_name: sample
arg_in: 0 image uchar4 1 2 3 4 image_type 2d image_width 1 image_height 1 \
        image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_in: 1 sampler normalized_coords 0 addressing_mode clamp filter_mode NEAREST
!*/
kernel void k(global float3 *out, global int *both, int2 pair, local long *scratch) {}
kernel void sample(read_only image2d_t picture, sampler_t sampler) {}
