"""Every image format as a 2D image, and every other kind in three formats, through every sampler."""
import random

from case_text import case_text

ITEMS = 30
CHANNELS = {"r": 1, "a": 1, "rg": 2, "ra": 2, "rgba": 4, "bgra": 4, "argb": 4, "abgr": 4, "intensity": 1, "luminance": 1, "srgba": 4, "sbgra": 4}
PACKED = {"unorm_short_565": ("rgb", 16), "unorm_short_555": ("rgb", 16), "unorm_int_101010": ("rgb", 32), "unorm_int_101010_2": ("rgba", 32)}
NORMALIZED = ["unorm_int8", "unorm_int16", "snorm_int8", "snorm_int16", "half_float", "float"]
INTEGER = [f"{sign}signed_int{bits}" for sign in ("", "un") for bits in (8, 16, 32)]
# For each kind: its size in the case file, and its extent along each coordinate.
KINDS = {"image1d": ("width = 30", [30]), "image1d_buffer": ("width = 30", [30]), "image1d_array": ("width = 10, layers = 3", [10, 3]),
         "image2d": ("width = 6, height = 5", [6, 5]), "image2d_array": ("width = 5, height = 3, layers = 2", [5, 3, 2]),
         "image3d": ("width = 5, height = 3, depth = 2", [5, 3, 2]), "image2d_depth": ("width = 6, height = 5", [6, 5]),
         "image2d_array_depth": ("width = 5, height = 3, layers = 2", [5, 3, 2])}
SAMPLERS = [(coordinates, addressing, filter_) for coordinates in ("FALSE", "TRUE") for filter_ in ("NEAREST", "LINEAR")
            for addressing in ("NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT") if coordinates == "TRUE" or "REPEAT" not in addressing]


def formats():
    for order in CHANNELS:
        types = ["unorm_int8"] if order[0] == "s" else ["unorm_int8", "snorm_int8", "signed_int8", "unsigned_int8"] if order in ("bgra", "argb", "abgr") \
            else NORMALIZED if order in ("intensity", "luminance") else NORMALIZED + INTEGER
        yield from ((order, channel_type) for channel_type in types)
    yield from ((order, channel_type) for channel_type, (order, _) in PACKED.items())


def pixels(draw, order, channel_type):
    if channel_type in PACKED:
        return [draw.getrandbits(PACKED[channel_type][1]) for _ in range(ITEMS)]
    count = ITEMS * CHANNELS.get(order, 1)
    if channel_type.endswith("float"):
        return [draw.uniform(0 if order == "depth" else -1, 1) for _ in range(count)]
    bits = int(channel_type.rsplit("int")[1])
    least = -(1 << bits - 1) if channel_type[0] == "s" else 0
    return [least, least + (1 << bits) - 1] + [least + draw.getrandbits(bits) for _ in range(count - 2)]


def cases_of(kind, order, channel_type, suffix=None):
    suffix = suffix or ("i" if channel_type.startswith("signed") else "ui" if channel_type.startswith("unsigned") else "f")
    name = f"{kind}-{order}-{channel_type}-{suffix}"
    draw = random.Random(name)
    size, extent = KINDS[kind]
    width = {1: "", 2: "2", 3: "4"}[len(extent)]
    color = {"f": "float", "h": "half", "i": "int", "ui": "uint"}[suffix] + ("" if order == "depth" else "4")
    image = f'{{ {size}, order = "{order}", type = "{channel_type}", values = {pixels(draw, order, channel_type)} }}'
    strides = [1, extent[0], extent[0] * extent[-2 if len(extent) > 1 else 0]]

    declarations = []

    def vector(scalar, parts):
        return f"({scalar}{width})({', '.join([*map(str, parts), '0'][:int(width or 1)])})"

    def text(arguments, parameters, body, options=""):
        place = vector("int", [f"i / {stride} % {length}" for stride, length in zip(strides, extent)])
        source = "".join(declarations if "sampler" in body else []) + f"kernel void k({parameters}) {{\n  int i = get_global_id(0);\n  int{width} place = {place};\n{body}}}"
        extensions = ["cl_khr_fp16"] * (suffix == "h") + ["cl_khr_3d_image_writes"] * (kind == "image3d" and "write_" in body)
        return case_text(f"global = [{ITEMS}]", arguments, source, extensions, "-cl-std=CL3.0" if order == "depth" else options)

    # The samplers of one image must agree on normalized coordinates, so it has a twin.
    reads = [f"read_image{suffix}(image, place)"]
    scale = vector("float", [1 if "array" in kind and n == len(extent) - 1 else length for n, length in enumerate(extent)])
    for coordinates, addressing, filter_ in SAMPLERS if kind != "image1d_buffer" else []:
        if filter_ == "LINEAR" and suffix in ("i", "ui"):
            continue
        sampler = f"sampler{len(declarations)}"
        declarations.append(f"constant sampler_t {sampler} = CLK_NORMALIZED_COORDS_{coordinates} | CLK_ADDRESS_{addressing} | CLK_FILTER_{filter_};\n")
        at = f"(convert_float{width}(place) + 0.45f)" if addressing == "NONE" else "at[i]"
        source = "twin" if coordinates == "TRUE" else "image"
        reads.append(f"read_image{suffix}({source}, {sampler}, {at}{f' / ({scale} + (float{width})(1e-30f))' if coordinates == 'TRUE' else ''})")
        if (coordinates, filter_) == ("FALSE", "NEAREST") and addressing != "NONE":
            reads.append(f"read_image{suffix}(image, {sampler}, convert_int{width}(at[i]))")
    queries = ["width", "channel_order", "channel_data_type"] + ["height"] * ("1d" not in kind) + ["depth"] * (kind == "image3d") + ["array_size"] * ("array" in kind)
    body = "".join(f"  out[{n * ITEMS} + i] = {read};\n" for n, read in enumerate(reads))
    body += "".join(f"  if (i == {n}) about[i] = get_image_{query}(image);\n" for n, query in enumerate(queries))
    body += "" if "1d" in kind else "  if (i == 7) about[i] = get_image_dim(image).y;\n"
    coordinates = [draw.uniform(-1.5, 2.5) * (extent + [0])[n] if i % 2 else draw.uniform(0, (extent + [0])[n]) for i in range(ITEMS) for n in range(int(width or 1))]
    yield f"read-{name}", text({"image": image, "twin": image, "at": coordinates, "out": f"{{ count = {len(reads) * ITEMS} }}", "about": "{ count = 8 }"},
                               f"read_only {kind}_t image, read_only {kind}_t twin, global const float{width} *at, global {color} *out, global int *about", body)

    lanes = ITEMS * (1 if order == "depth" else 4)
    colors = [draw.uniform(0 if order == "depth" else -1.3, 1.3) for _ in range(lanes)] if suffix in ("f", "h") else \
        [(draw.getrandbits(31) >> draw.randrange(31)) * (draw.choice((1, -1)) if suffix == "i" else 1) for _ in range(lanes)]
    if order[0] != "s":
        yield f"write-{name}", text({"image": image, "in": colors}, f"write_only {kind}_t image, global const {color} *in", f"  write_image{suffix}(image, place, in[i]);\n")
    if order == "rgba" and channel_type == "float":
        yield f"update-{name}", text({"image": image}, f"read_write {kind}_t image",
                                     f"  write_image{suffix}(image, place, -read_image{suffix}(image, place));\n", "-cl-std=CL3.0")


def cases():
    for order, channel_type in formats():
        yield from cases_of("image2d", order, channel_type)
    for channel_type in ("half_float", "unorm_int8", "float"):
        yield from cases_of("image2d", "rgba", channel_type, "h")
    for kind in KINDS:
        for channel_type in ("float", "unorm_int16") if "depth" in kind else () if kind == "image2d" else ("float", "unorm_int8", "signed_int16"):
            yield from cases_of(kind, "depth" if "depth" in kind else "rgba", channel_type)
