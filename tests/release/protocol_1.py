"""Version 1 of the worker protocol, as released. It must not follow changes in src/launch.

A layout is a struct format, TEXT, BYTES, a list of one layout, a dict of fields, or a Variant.
"""
import io
import struct

BANNER = b"cldelta-worker protocol 1\n"
TEXT, BYTES = "text", "bytes"


class Variant(dict):
    """Its values are pairs of an alternative's name and that alternative's fields."""


def each(layout, names):
    return dict.fromkeys(names.split(), layout)


ARGUMENT = Variant(
    value={"bytes": BYTES},
    buffer={"bytes": BYTES, "initialized": "?"},
    local={"size": "Q"},
    null={},
    alias={"argument": "I", "offset": "Q", "size": "Q"},
    image=each("I", "width height order type") | {"bytes": BYTES},
    sampler={"normalized": "?", "addressing": "I", "filter": "I"})
LAUNCH = {"kernel": TEXT, **each(["Q"], "global local offset"), "out_of_order": "?",
          "arguments": [ARGUMENT]}
CRASH = {"signal": "i", "exit_status": "i", "in_compiler": "?",
         "stack": [{"module": TEXT, "symbol": TEXT, "offset": "Q"}]}
OUTCOME = {"status": "B", "phase": "B", "error": "i", "call": TEXT, "argument": "I", "log": TEXT,
           "diagnostics": TEXT, "crash": CRASH, "results": [BYTES],
           **each("Q", "kernel_work_group_size kernel_local_memory"),
           **each("d", "seconds cpu_seconds")}
LIMITS = {"work_group_size": "Q", "work_item_sizes": ["Q"],
          **each("Q", "local_memory global_memory allocation constant_buffer constant_arguments "
                      "parameter_bytes sub_buffer_alignment image_width image_height"),
          **each("?", "out_of_order_queues non_uniform_work_groups"), "language_versions": ["I"]}
DEVICE = {**each(TEXT, "platform platform_version name vendor version language_version "
                       "driver_version profile extensions"),
          "type": "Q", "address_bits": "I",
          **each("?", "little_endian float_denormals correctly_rounded_divide_sqrt"),
          "limits": LIMITS}
MESSAGE = Variant(
    greeting={"operating_system": TEXT, "scratch": TEXT, "drivers": [TEXT], "oclgrind": TEXT},
    open={"library": TEXT, "environment": [TEXT], "memory_limit": "Q"},
    report={"outcome": OUTCOME, "devices": [DEVICE], "missing_sandbox": [TEXT]},
    build={"device": "I", "source": TEXT, "options": TEXT, "timeout_ms": "Q"},
    run={"launch": LAUNCH, "for_checker": "?", "timeout_ms": "Q"},
    outcome=OUTCOME)


def pack(layout, value):
    if isinstance(layout, Variant):
        return pack("B", list(layout).index(value[0])) + pack(layout[value[0]], value[1])
    if isinstance(layout, dict):
        return b"".join(pack(field, value[name]) for name, field in layout.items())
    if isinstance(layout, list):
        return pack("Q", len(value)) + b"".join(pack(layout[0], item) for item in value)
    if layout == TEXT:
        return pack(BYTES, value.encode())
    if layout == BYTES:
        return pack("Q", len(value)) + value
    return struct.pack("<" + layout, value)


def unpack(layout, stream):
    if isinstance(layout, Variant):
        name = list(layout)[unpack("B", stream)]
        return name, unpack(layout[name], stream)
    if isinstance(layout, dict):
        return {name: unpack(field, stream) for name, field in layout.items()}
    if isinstance(layout, list):
        return [unpack(layout[0], stream) for _ in range(unpack("Q", stream))]
    if layout == TEXT:
        return unpack(BYTES, stream).decode()
    if layout == BYTES:
        return stream.read(unpack("Q", stream))
    return struct.unpack("<" + layout, stream.read(struct.calcsize(layout)))[0]


def encode(message):
    body = pack(MESSAGE, message)
    return pack("I", len(body)) + body


def messages(stream):
    """Raises at any bytes that `encode` would not give."""
    while length := stream.read(4):
        body = stream.read(int.from_bytes(length, "little"))
        message = unpack(MESSAGE, io.BytesIO(body))
        if encode(message) != length + body:
            raise ValueError("this is no message of protocol 1")
        yield message
