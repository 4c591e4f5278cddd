"""Both programs build for 64-bit ARM, as on a GH200, where char is unsigned and other warnings apply."""

import struct

import pytest

from support import ROOT, toolchains
from support.toolchains import run

COMPILER = "aarch64-linux-gnu-gcc"
ELF_AARCH64 = 183
PACKAGES = """libglib2.0-0 libglib2.0-dev libjansson4 libjansson-dev libxml2 libxml2-dev libcurl4 libcurl4-openssl-dev
libarchive13 libarchive-dev ocl-icd-libopencl1 ocl-icd-opencl-dev opencl-c-headers""".split()


@pytest.mark.full
@pytest.mark.unsanitized
def test_both_programs_cross_build_without_a_warning(tmp_path):
    toolchains.require(COMPILER)
    root = toolchains.debian("arm64", *PACKAGES, architecture="arm64")
    # The libraries that those need in turn are absent, so this machine's descriptions of them must do.
    own_folders = run("pkg-config", "--variable", "pc_path", "pkg-config").strip().split(":")
    (tmp_path / "cross.ini").write_text(f"""
        [binaries]
        c = '{COMPILER}'
        ar = 'aarch64-linux-gnu-ar'
        pkgconfig = 'pkg-config'
        [properties]
        sys_root = '{root}'
        pkg_config_libdir = {[f"{root}/usr/lib/aarch64-linux-gnu/pkgconfig", *own_folders]}
        [built-in options]
        c_args = ['-isystem', '{root}/usr/include', '-isystem', '{root}/usr/include/aarch64-linux-gnu']
        c_link_args = ['-L{root}/usr/lib/aarch64-linux-gnu', '-Wl,--unresolved-symbols=ignore-in-shared-libs']
        [host_machine]
        system = 'linux'
        cpu_family = 'aarch64'
        cpu = 'aarch64'
        endian = 'little'
    """)
    build = tmp_path / "build"
    options = ["-Dwerror=true", "-Dtests=disabled", "-Doptimization=0", "-Ddebug=false"]
    run("meson", "setup", build, ROOT, "--cross-file", tmp_path / "cross.ini", *options)
    run("ninja", "-j1", "-C", build, "benchrun", "benchrun-kernels")
    for program in ("benchrun", "benchrun-kernels"):
        assert struct.unpack_from("<18xH", (build / program).read_bytes()) == (ELF_AARCH64,)
