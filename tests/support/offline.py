"""Compiles, with AMD's and Intel's own compilers, the programs that benchrun-kernels would build on their cards."""

import os
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from support import toolchains
from support.cards import stand_in
from support.kernels import FAKES, call
from support.toolchains import run

CLANG = "clang-19"


@dataclass
class Variant:
    key: str
    shape: str
    launches: set  # of (program, kernel)


@dataclass(frozen=True)
class Program:
    source: str = field(repr=False)
    options: str

    def includes(self, file):
        return f'#line 1 "{file}"' in self.source


@dataclass
class Kernel:
    spilled_bytes: int  # all that an item keeps in memory rather than in registers
    assembly: str


def record(card, keys, folder):
    """Every variant that suits the card. Programs run only where a case looks at their output before it goes on."""
    env = stand_in(folder / "card", card) | {
        "OPENCL_RECORD": str(folder),
        "OPENCL_RUN": '*"@(data|neighbours|chase|hierarchy).cl"*',
    }
    env["LD_PRELOAD"] = f"{FAKES / 'libopencl-recorder.so'}:{env['LD_PRELOAD']}"
    variants, launches, programs, case_is_over = [], set(), {}, False
    settings = [] if "cl_khr_fp64" in card.extensions else ["--set", "precision=single"]
    for line in call("run", "--tiny", "--every-variant", *settings, *keys, env=env)[0]:
        if "program" in line:
            if line["program"] not in programs:
                programs[line["program"]] = Program(Path(line["program"]).read_text(), line["options"])
            launches = set() if case_is_over else launches
            launches.add((programs[line["program"]], line["kernel"]))
        elif line["status"] != "unsupported":
            variants.append(Variant(line["key"], line.get("details", {}).get("shape", ""), launches))
        case_is_over = "key" in line
    return variants


def file_scope_names(preprocessed):
    text = re.sub(r'^#.*|"(?:\\.|[^"\\])*"', "", preprocessed, flags=re.M)
    names = {name for body in re.findall(r"enum\s*{(.*?)}", text, re.S) for name in re.findall(r"\b[A-Za-z_]\w*", body)}
    depth, previous = 0, ""
    for token in re.findall(r"\w+|\S", text):
        if depth == 0 and token in "(;[=" and previous.isidentifier() and previous != "__attribute__":
            names.add(previous)
        depth += (token in "([{") - (token in ")]}")
        previous = token
    return names


def joined(programs, names):
    """One source, since a compiler takes longer to start than to build most programs. Each program's `names` get its
    number."""
    parts = []
    for number, (program, own) in enumerate(zip(programs, names, strict=True)):
        macros = own | set(re.findall(r"^#\s*define (\w+)", program.source, re.M))
        parts += [f'#pragma push_macro("{name}")' for name in macros]
        parts += [f"#define {name} {name}_of_{number}" for name in own]
        parts += [f"PROGRAM_STARTS\n{program.source}", *(f'#pragma pop_macro("{name}")' for name in macros)]
    return "\n".join(parts) + "\n"


def compile_all(compiler, programs, folder):
    """A Kernel for each (program, name)."""
    batches, kernels = defaultdict(list), {}
    for program in programs:
        batches[program.options].append(program)
    path = folder / "joined.cl"
    size = compiler.most_programs
    for options, batch in [
        (key, each[at : at + size]) for key, each in batches.items() for at in range(0, len(each), size)
    ]:
        path.write_text(joined(batch, [set()] * len(batch)))
        preprocessed = run(CLANG, *compiler.clang_options, *options.split(), "-E", "-P", path)
        names = map(file_scope_names, preprocessed.split("PROGRAM_STARTS")[1:])
        path.write_text("#define PROGRAM_STARTS\n" + joined(batch, list(names)))
        for numbered, kernel in compiler.compile(path, options).items():
            name, number = numbered.rsplit("_of_", 1)
            kernels[batch[int(number)], name] = kernel
    return kernels


class Amd:
    most_programs = 1000

    def __init__(self, target):
        toolchains.require(CLANG)
        self.clang_options = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={target}", "-O3"]
        self.clang_options += [f"--rocm-device-lib-path={toolchains.amd_libraries()}"]

    def compile(self, path, options):
        assembly = run(CLANG, *self.clang_options, *options.split(), "-S", path, "-o", "-")
        pattern = r"^(\w+_of_\d+): +; @\1$(.*?)^; ScratchSize: (\d+)"
        return {name: Kernel(int(size), code) for name, code, size in re.findall(pattern, assembly, re.M | re.S)}

    @staticmethod
    def instructions(assembly):
        """The count of each. A pair that is issued together goes by the names of both."""
        lines = re.findall(r"^\t([a-z].*)", assembly, re.M)
        return Counter(" :: ".join(half.split()[0] for half in line.split("::")) for line in lines)


class Intel:
    most_programs = 4  # in a large source, it leaves arrays in memory that it would otherwise keep in registers
    # Only to learn the programs' names: ocloc gets them as they were written.
    clang_options = ["-target", "spir64", "-Dcl_intel_required_subgroup_size"]

    def __init__(self, target, disassembles=False):
        toolchains.require(CLANG)
        self.target, self.disassembles = target, disassembles
        self.root = toolchains.debian("intel", "intel-opencl-icd")
        self.disassembler = Path("/usr/lib/x86_64-linux-gnu/libiga64.so.1")
        if not self.disassembler.exists():
            pytest.skip("Intel's graphics compiler is not installed")

    def ocloc(self, folder, command, *words):
        env = os.environ | {"LD_LIBRARY_PATH": f"{self.root}/usr/lib/x86_64-linux-gnu:{folder}"}
        # When one kernel spills, a second try with less unrolling would spoil what is reported of the others.
        env["IGC_DisableRecompilation"] = "1"
        run(self.root / "usr/bin/ocloc", command, "-device", self.target, *words, cwd=folder, env=env)

    def compile(self, path, options):
        """This ocloc can disassemble only its older format, and only the newer describes kernels in text."""
        folder = path.parent
        words = ["-file", path, "-options", options, "-output", "built", "-output_no_suffix"]
        self.ocloc(folder, "compile", *words, *["--format", "zebin"] * (not self.disassembles))
        if self.disassembles:
            (folder / "libiga64.so").unlink(missing_ok=True)
            (folder / "libiga64.so").symlink_to(self.disassembler)
            dump = Path(tempfile.mkdtemp(dir=folder))
            self.ocloc(folder, "disasm", "-file", "built", "-dump", dump)
            return {
                file.name.removesuffix("_KernelHeap.asm"): Kernel(0, file.read_text())
                for file in dump.glob("*_of_*.asm")
            }
        notes = (folder / "built").read_text("latin-1").split("\nkernels:\n")[1].split("\nkernels_misc_info:")[0]
        kernels = {}
        for name, facts in re.findall(r"^  - name: +(\w+_of_\d+)$(.*?)(?=^  - name:|\Z)", notes, re.M | re.S):
            sizes = re.findall(r"usage: +(?:private|spill_fill|single)_space\s+size: +(\d+)", facts)
            kernels[name] = Kernel(sum(map(int, sizes)), facts)
        return kernels

    @staticmethod
    def instructions(assembly):
        """The count of each, with the type of its result."""
        lines = re.findall(r"^(?:\(.*?\))? +([a-z][\w.]*)(?: \(\d+\|M\d+\) .*?(:[a-z]+))?", assembly, re.M)
        return Counter(name + kind for name, kind in lines)


def longest_loop(assembly):
    """The longest stretch from a label to a jump back to it."""
    stretches = [""]
    for label in re.finditer(r"^([\w.]+):", assembly, re.M):
        jumps = list(re.finditer(rf"{re.escape(label[1])}\b", assembly[label.end() :]))
        stretches += [assembly[label.end() : label.end() + jumps[-1].end()]] if jumps else []
    return max(stretches, key=len)
