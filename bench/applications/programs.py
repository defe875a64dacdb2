"""The commands that the benchmark captures, by program. They run in a scratch folder."""
import hashlib
import pathlib
import random
import struct

HERE = pathlib.Path(__file__).resolve().parent
PYTHON = "/usr/bin/python3"  # The one that has Debian's modules.

# Each with its pixel format, and with the number of its inputs.
FILTERS = [
    ("avgblur_opencl=2", "yuv420p", 1),
    ("colorkey_opencl=red:0.3:0.1", "rgba", 1),
    ("convolution_opencl=0 -1 0 -1 5 -1 0 -1 0", "yuv420p", 1),
    ("deshake_opencl", "yuv420p", 1),
    ("dilation_opencl,erosion_opencl", "yuv420p", 1),
    ("nlmeans_opencl=p=3:r=3", "yuv420p", 1),
    ("overlay_opencl=4:4", "yuv420p", 2),
    ("pad_opencl=80:64:8:8", "rgba", 1),
    ("prewitt_opencl,roberts_opencl,sobel_opencl", "yuv420p", 1),
    ("setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc,"
     "tonemap_opencl=hable:t=bt709:format=p010", "p010", 1),
    ("transpose_opencl", "rgba", 1),
    ("unsharp_opencl", "yuv420p", 1),
    ("xfade_opencl=fade:duration=0.2", "rgba", 2),
    ("xfade_opencl=slideleft:duration=0.2", "rgba", 2),
]


def ffmpeg(_folder):
    for graph, pixels, inputs in FILTERS:
        labels = [f"[in{number}]" for number in range(inputs)]
        sources = "".join(f"{source}=64x48:rate=10:duration=0.3,format={pixels},hwupload{label};"
                          for source, label in zip(("testsrc2", "smptebars"), labels))
        yield ["ffmpeg", "-nostdin", "-v", "error", "-init_hw_device", "opencl=cl:0.0",
               "-filter_hw_device", "cl", "-filter_complex",
               f"{sources}{''.join(labels)}{graph},hwdownload,format={pixels}", "-f", "null", "-"]


def opencv(_folder):
    yield ["env", "OPENCV_OPENCL_DEVICE=:CPU|GPU:", PYTHON, HERE / "opencv.py"]


def pyopencl(_folder):
    yield [PYTHON, HERE / "arrays.py"]


def clblast(_folder):
    yield [PYTHON, HERE / "libraries.py", "clblast"]


def clfft(_folder):
    yield [PYTHON, HERE / "libraries.py", "clfft"]


def raw_photo(side=96):
    """A DNG of a noisy gradient, which takes darktable through its whole default pipeline."""
    noise = random.Random(1)
    pixels = b"".join(struct.pack("<H", 150 * (x + y) + 2000 * (x % 2) + noise.randrange(3000))
                      for y in range(side) for x in range(side))
    byte, text, short, long, fraction, signed_fraction = 1, 2, 3, 4, 5, 10
    packing = {byte: "B", text: "B", short: "H", long: "I", fraction: "I", signed_fraction: "i"}
    identity = [term for cell in range(9) for term in (cell % 4 == 0, 1)]
    tags = [(254, long, [0]), (256, long, [side]), (257, long, [side]), (258, short, [16]),
            (259, short, [1]), (262, short, [32803]), (271, text, b"Test\0"), (272, text, b"Test\0"),
            (273, long, [8]), (277, short, [1]), (278, long, [side]), (279, long, [len(pixels)]),
            (33421, short, [2, 2]), (33422, byte, [0, 1, 1, 2]), (50706, byte, [1, 4, 0, 0]),
            (50708, text, b"Test\0"), (50717, long, [32767]), (50721, signed_fraction, identity),
            (50728, fraction, [1, 2, 1, 1, 2, 3]), (50778, short, [21])]
    body, entries = pixels, b""
    for tag, kind, values in tags:
        data = struct.pack(f"<{len(values)}{packing[kind]}", *values)
        if len(data) > 4:
            data, body = struct.pack("<I", 8 + len(body)), body + data + bytes(len(data) % 2)
        count = len(values) // 2 if kind in (fraction, signed_fraction) else len(values)
        entries += struct.pack("<HHI4s", tag, kind, count, data)
    return struct.pack("<2sHI", b"II", 42, 8 + len(body)) + body + struct.pack("<H", len(tags)) + entries + bytes(4)


def darktable(folder):
    (folder / "photo.dng").write_bytes(raw_photo())
    export = ("darktable-cli photo.dng photo.pfm --width 64 --core --configdir darktable --cachedir darktable "
              "--conf opencl=TRUE --conf dt_cpubenchmark=1 --conf plugins/darkroom/workflow=scene-referred")
    # The first run notes a CPU device as disabled. The edit enables it, and spares it a benchmark.
    enable = r"sed -i -E '/^cldevice/s/ [01] [0-9.]+ ([0-9.]+)$/ 0 0.001 \1/' darktable/darktablerc"
    # PoCL 3.1 cannot read the -I that darktable gives in quotes.
    options = ("sed -i 's|_id0=.*|_building=-cl-fast-relaxed-math -I/usr/share/darktable/kernels|' "
               "darktable/darktablerc")
    yield ["sh", "-c", f"{export} && {enable} && {options} && {export}"]


def hashcat(_folder):
    """Finds a two-letter word from a digest that is made here."""
    yield ["hashcat", "--force", "--quiet", "--potfile-disable", "--restore-disable", "--logfile-disable",
           "-D", "1,2", "-n", "2", "-u", "2", "-T", "1", "--backend-vector-width", "1", "--bitmap-min", "8",
           "--bitmap-max", "8", "-O", "-m", "0", "-a", "3", hashlib.md5(b"cl").hexdigest(), "?l?l"]


PROGRAMS = {make.__name__: make for make in (ffmpeg, opencv, pyopencl, clblast, clfft, darktable, hashcat)}
