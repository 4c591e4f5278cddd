"""Stand-ins for machines with GPUs: what OpenCL reports (fakes/opencl-cards.c), a sysfs tree, and NVIDIA's libraries.

The properties are restated from published listings: clinfo of an RX 7900 XTX under ROCm 3602.0, the headers of clpeak's
and OpenCL-Benchmark's results, and the makers' data sheets. Their layout follows the drivers' sources. Kernels run on
PoCL."""

import struct
from dataclasses import dataclass, field, replace
from pathlib import Path

from support import BUILD

FAKES = BUILD / "tests" / "fakes"
MIB, GIB = 1 << 20, 1 << 30
AMD, INTEL, NVIDIA = 0x1002, 0x8086, 0x10DE
VENDORS = {AMD: "Advanced Micro Devices, Inc.", INTEL: "Intel(R) Corporation", NVIDIA: "NVIDIA Corporation"}
ROCM, NEO, CUDA = "AMD Accelerated Parallel Processing", "Intel(R) OpenCL Graphics", "NVIDIA CUDA"
KERNEL_EXTENSIONS = ("fp16", "subgroup", "dot_product")


@dataclass(frozen=True)
class Card:
    maker: int
    platform: str
    name: str
    units: int
    mhz: int
    memory: int
    extensions: str
    address: str = "0000:03:00.0"
    link: tuple = (16, 16)  # GT/s and lanes
    inner_link: tuple = ()  # what the function shows, behind a switch on the card
    slot: tuple = (32, 16)
    queries: dict = field(default_factory=dict)  # OpenCL's answers, by the query's number
    files: dict = field(default_factory=dict)  # in the device's folder of sysfs
    kfd: dict = field(default_factory=dict)  # in its node of amdgpu's topology
    nvidia: dict = field(default_factory=dict)  # the answers of libcuda and NVML

    def but(self, **changes):
        """A copy with other fields; dictionaries are merged."""
        merged = {name: getattr(self, name) | new for name, new in changes.items() if isinstance(new, dict)}
        return replace(self, **(changes | merged))

    def runnable(self):
        """With only the extensions that no kernel uses, and buffers so small that a processor is soon done."""
        kept = [name for name in self.extensions.split() if not any(part in name for part in KERNEL_EXTENSIONS)]
        return self.but(extensions=" ".join(kept), queries={0x1010: wide(2 * MIB)})


def wide(number):
    return struct.pack("Q", number)


def amd(board, target, units, mhz, memory, simd_lanes, memory_clock, bits, caches, **members):
    """`caches` are KiB by level."""
    queries = {0x4038: board, 0x4040: 4, 0x4041: simd_lanes, 0x4043: 32 if simd_lanes == 32 else 64, 0x4044: bits // 32}
    queries |= {0x101E: wide(caches[0] << 10), 0x1004: wide(256), 0x103D: "OpenCL C 2.0 "}
    kfd = {"mem_banks/0/properties": f"heap_type 1\nsize_in_bytes {memory}\nwidth {bits}\nmem_clk_max {memory_clock}"}
    for index, size in enumerate(caches):
        kfd[f"caches/{index}/properties"] = f"processor_id_low 0\nlevel {index + 1}\nsize {size}\ncache_line_size 128"
    sensors = {"name": "amdgpu", "power1_average": 250_000_000, "temp1_input": 61_000, "freq1_input": mhz * 1_000_000}
    files = {f"hwmon/hwmon3/{name}": value for name, value in sensors.items()}
    extensions = "cl_khr_fp64 cl_khr_fp16 cl_amd_device_attribute_query cl_khr_subgroups"
    return Card(AMD, ROCM, target, units, mhz, memory, extensions, queries=queries, kfd=kfd, files=files).but(**members)


def intel(name, ip_version, units, mhz, memory, cache, fp64, **members):
    extensions = "cl_khr_fp16 cl_khr_subgroups cl_khr_subgroup_shuffle cl_intel_subgroups cl_khr_integer_dot_product "
    extensions += "cl_intel_required_subgroup_size cl_khr_pci_bus_info cl_intel_device_attribute_query"
    queries = {0x4250: ip_version, 0x101E: wide(cache), 0x1010: wide(4 * GIB - 8192), 0x1023: wide(64 << 10)}
    queries[0x1066] = struct.pack("I64sI64s", 1 << 22 | 2 << 12, b"OpenCL C", 3 << 22, b"OpenCL C")
    card = Card(INTEL, NEO, name, units, mhz, memory, extensions + " cl_khr_fp64" * fp64, inner_link=(2.5, 1))
    return card.but(queries=queries).but(**members)


def nvidia(name, capability, units, mhz, top_mhz, memory, memory_khz, bits, cache, generation, lanes=16):
    answers = {"attribute_36": memory_khz, "attribute_37": bits, "attribute_38": cache, "max_core_mhz": top_mhz}
    answers |= {"max_generation": generation, "max_lanes": lanes}
    answers |= {"average_mw": 250_000, "temperature_c": 61, "core_mhz": mhz}
    queries = {0x4000: capability // 10, 0x4001: capability % 10, 0x4005: 0, 0x4008: 2, 0x4009: 0, 0x400A: 0}
    card = Card(NVIDIA, CUDA, name, units, mhz, memory, "cl_khr_fp64 cl_nv_device_attribute_query", "0000:02:00.0")
    return card.but(link=(2**generation, lanes), queries=queries, nvidia=answers)


RX_7900_XTX = amd("Radeon RX 7900 XTX", "gfx1100", 48, 2304, 24 * GIB, 32, 1249, 384, (32, 6144, 98304))
RX_7900_XTX = RX_7900_XTX.but(inner_link=(16, 16), files={"drm/card1/card1-DP-1/enabled": "enabled"})
MI100 = amd("AMD Instinct MI100", "gfx908:sramecc+:xnack-", 120, 1502, 32 * GIB, 16, 1200, 4096, (16, 8192))
MI100 = MI100.but(inner_link=(16, 16))
MI300A = amd("AMD Instinct MI300A", "gfx942:sramecc+:xnack-", 228, 2100, 128 * GIB, 16, 1300, 8192, (32, 4096, 262144))
MI300A_NODE = [
    MI300A.but(
        address=f"000{domain}:01:00.0", queries={0x1035: 1}, files={"hwmon/hwmon3/temp1_input": 61_000 + 1000 * domain}
    )
    for domain in range(4)
]
ARC_A770 = intel("Intel(R) Arc(TM) A770 Graphics", 0x030DC008, 512, 2400, 16 * GIB, 16 * MIB, False).but(
    files={"hwmon/hwmon3/name": "i915", "hwmon/hwmon3/energy1_input": 1, "hwmon/hwmon3/temp1_input": 61_000}
    | {"drm/card1/gt_act_freq_mhz": 2400, "drm/card1/card1-DP-1/enabled": "disabled"}
)
ARC_B580 = intel("Intel(R) Arc(TM) B580 Graphics", 0x05004000, 160, 2850, 12215 * MIB, 18 * MIB, True).but(
    link=(16, 8),
    files={"hwmon/hwmon3/name": "xe", "hwmon/hwmon3/energy1_input": 1, "hwmon/hwmon3/temp2_input": 61_000}
    | {"tile0/gt0/freq0/act_freq": 2850},
)
RTX_3090 = nvidia("NVIDIA GeForce RTX 3090", 86, 82, 1695, 2100, 24 * GIB, 9_751_000, 384, 6 * MIB, 4)
V100 = nvidia("Tesla V100-PCIE-32GB", 70, 80, 1380, 1380, 32 * GIB, 877_000, 4096, 6 * MIB, 3)
GH200 = nvidia("NVIDIA GH200 480GB", 90, 132, 1980, 1980, 96 * GIB, 2_619_000, 6144, 60 * MIB, 4, lanes=1)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else f"{content}\n".encode())


def write_answers(folder, answers):
    def packed(answer):
        if isinstance(answer, int):
            return struct.pack("I", answer)
        return answer.encode() + b"\0" if isinstance(answer, str) else answer

    write_files(folder, {f"{query:04x}": packed(answer) for query, answer in answers.items()})


def location_of(card):
    """The domain, bus, device and function."""
    return [int(part, 16) for part in card.address.replace(".", ":").split(":")]


def write_device(folder, card):
    domain, bus, device, function = location_of(card)
    answers = {0x1000: wide(4), 0x102B: card.name, 0x102C: VENDORS[card.maker], 0x1030: card.extensions}
    answers |= {0x1002: card.units, 0x100C: card.mhz, 0x101F: wide(card.memory), 0x1010: wide(card.memory // 4)}
    answers |= {0x1004: wide(1024), 0x1023: wide(64 << 10), 0x1035: 0, 0x103D: "OpenCL C 1.2 ", 0x1066: b""}
    answers[0x410F] = struct.pack("4I", domain, bus, device, function)
    answers[0x4037] = struct.pack("I17x3B", 1, bus, device, function)
    write_answers(folder, answers | card.queries)


def plug_in(sys, card):
    """Makes the card's folders below /sys/devices, from its slot down, and the links to them."""
    domain, bus, *_ = location_of(card)
    chain = [(f"{domain:04x}:00:{bus:02x}.1", INTEL, 0x060400, card.slot)]
    if card.inner_link:
        chain.append((f"{domain:04x}:{bus + 0x40:02x}:00.0", card.maker, 0x060400, card.link))
        chain.append((f"{domain:04x}:{bus + 0x80:02x}:01.0", card.maker, 0x060400, card.inner_link))
    chain.append((card.address, card.maker, 0x030000, card.inner_link or card.link))
    folder = sys / "devices" / f"pci{domain:04x}:00"
    (sys / "bus/pci/devices").mkdir(parents=True, exist_ok=True)
    for address, maker, kind, (speed, lanes) in chain:
        folder /= address
        files = {"vendor": f"{maker:#06x}", "device": "0x0001", "class": f"{kind:#08x}"}
        for when in ("max", "current"):
            files |= {f"{when}_link_speed": f"{speed:.1f} GT/s PCIe", f"{when}_link_width": lanes}
        write_files(folder, files)
        (sys / "bus/pci/devices" / address).symlink_to(folder)
    write_files(folder, card.files)


def write_topology(nodes, cards):
    """The first node is the processor's."""
    write_files(nodes, {"0/properties": "cpu_cores_count 24\nsimd_count 0\nlocation_id 0\ndomain 0"})
    for number, card in enumerate(cards, 1):
        domain, bus, device, function = location_of(card)
        properties = f"cpu_cores_count 0\nsimd_count {4 * card.units}\nlocation_id {bus << 8 | device << 3 | function}"
        properties += f"\ndomain {domain}\nunique_id {0xABC0 + number}"
        write_files(nodes / str(number), card.kfd | {"properties": properties})


def stand_in(folder, *cards, hidden=()):
    """Writes a machine into `folder`, and returns the variables under which both programs see it. OpenCL lists the
    cards in this order. The `hidden` ones are only in sysfs."""
    folder = Path(folder)
    platforms = list(dict.fromkeys(card.platform for card in cards))
    for index, platform in enumerate(platforms):
        write_answers(folder / f"opencl/{index}", {0x0902: platform, 0x0901: "OpenCL 3.0", 0x0904: ""})
        for place, card in enumerate(card for card in cards if card.platform == platform):
            write_device(folder / f"opencl/{index}/{place}", card)
    plugged = sorted({card.address: card for card in (*cards[::-1], *hidden)}.items())
    for _, card in plugged:
        plug_in(folder / "sys", card)
        write_files(folder / "nvidia", card.nvidia)
    write_topology(folder / "sys/class/kfd/kfd/topology/nodes", [card for _, card in plugged if card.kfd])
    env = {
        "LD_PRELOAD": FAKES / "libopencl-cards.so",
        "FAKE_OPENCL": folder / "opencl",
        "BENCHRUN_SYSFS": folder / "sys",
    }
    if any(card.nvidia for card in cards):
        env |= {"LD_LIBRARY_PATH": f"{FAKES}:{FAKES / 'nvml'}", "FAKE_NVML": folder / "nvidia"}
    return {name: str(value) for name, value in env.items()}
