#include "runner/profile/dependencies.h"

#include <string.h>

#include "runner/system/devices.h"
#include "runner/system/host.h"

#define PREFIXES "{/usr,/usr/local,/opt/*}"

static gboolean matches(const char *folders, const char *name)
{
    g_autofree char *pattern = g_strconcat(folders, name, NULL);
    g_auto(GStrv) paths = br_host_glob(pattern);
    return paths[0] != NULL;
}

/* Also in the folders that a variable lists, as environment modules set them. */
static gboolean is_under(const char *folders, const char *variable, const char *name)
{
    g_autofree char *listed = g_strconcat("{", g_getenv(variable), "}/", NULL);
    return matches(folders, name) || (g_getenv(variable) && matches(g_strdelimit(listed, ":", ','), name));
}

static gboolean is_present(const char *name)
{
    if (name[0] == '/')
        return matches("", name);
    if (g_regex_match_simple("\\.(h|hh|hpp|h\\+\\+)$", name, G_REGEX_RAW, 0))
        return is_under(PREFIXES "/include/{,*/}", "CPATH", name);
    if (g_regex_match_simple("\\.(a|so[.0-9]*)$", name, G_REGEX_RAW, 0))
        return is_under(PREFIXES "/lib{,64}/{,*/,*/*/,gcc/*/*/}{,lib}", "LD_LIBRARY_PATH", name);
    if (strchr(name, '/') || g_str_has_suffix(name, ".beam") || g_str_has_suffix(name, ".appup"))
        return TRUE;
    g_autofree char *program = g_find_program_in_path(name);
    g_autofree char *companion = br_companion_path(name);
    return program || companion || matches("{,/usr,/usr/local}/sbin/", name);
}

gboolean br_dependency_is_present(const char *item)
{
    g_auto(GStrv) alternatives = g_strsplit(item, " OR ", -1);
    for (char **name = alternatives; *name; name++)
        if (is_present(g_strstrip(*name)))
            return TRUE;
    return FALSE;
}

/* `name` is a generic one, such as "build-utilities". */
static gboolean package_is_present(const char *name)
{
    static const char *const programs[] = {"autoconf", "bc",    "bison", "clang", "cmake", "csh",  "curl",
                                           "flex",     "git",   "java",  "meson", "nasm",  "perl", "ruby",
                                           "scons",    "steam", "swig",  "wine",  "yasm",  NULL};
    static const char *const witnesses[][2] = {
        {"atlas-development", "cblas.h"},
        {"blas-development", "libblas.so OR libopenblas.so"},
        {"boost-development", "boost/version.hpp"},
        {"build-utilities", "cc OR gcc OR clang"},
        {"bzip2-development", "bzlib.h"},
        {"cuda", "nvcc OR /usr/local/cuda/bin/nvcc"},
        {"fftw3-development", "fftw3.h"},
        {"fortran-compiler", "gfortran"},
        {"glew", "GL/glew.h"},
        {"glut", "GL/glut.h"},
        {"gmp-library", "gmp.h"},
        {"golang", "go"},
        {"hdf5", "hdf5.h OR serial/hdf5.h"},
        {"jpeg-development", "jpeglib.h"},
        {"lapack-development", "liblapack.so"},
        {"libaio-development", "libaio.h"},
        {"libevent", "event.h"},
        {"libpng-development", "png.h"},
        {"libtool", "libtoolize"},
        {"libxml2", "libxml/parser.h"},
        {"maven", "mvn"},
        {"ncurses-development", "ncurses.h"},
        {"node-npm", "npm"},
        {"numa-development", "numa.h"},
        {"openal-development", "AL/al.h"},
        {"opencl", "CL/cl.h"},
        {"openmpi-development", "mpicc"},
        {"openssl-development", "openssl/ssl.h"},
        {"p7zip", "7za OR 7z"},
        {"pcre", "pcre.h"},
        {"python", "python3"},
        {"rust", "cargo"},
        {"sdl-development", "SDL/SDL.h"},
        {"sdl2-development", "SDL2/SDL.h"},
        {"suitesparse", "suitesparse/cs.h"},
        {"tcl", "tclsh"},
        {"tinyxml", "tinyxml.h"},
        {"vulkan-development", "vulkan/vulkan.h"},
        {"xorg-development", "X11/Xlib.h"},
        {"zlib-development", "zlib.h"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(witnesses); i++)
        if (g_str_equal(name, witnesses[i][0]))
            return br_dependency_is_present(witnesses[i][1]);
    return !g_strv_contains(programs, name) || is_present(name);
}

static char *list_missing(const BrProfile *profile, const char *path, gboolean (*look_for)(const char *))
{
    g_auto(GStrv) names = br_profile_list(profile, path);
    GString *missing = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (!look_for(*name))
            g_string_append_printf(missing, "%s%s", missing->len > 0 ? ", " : "", *name);
    return g_string_free(missing, missing->len == 0);
}

char *br_dependencies_missing_packages(const BrProfile *profile)
{
    return list_missing(profile, "TestProfile/ExternalDependencies", package_is_present);
}

char *br_dependencies_missing(const BrProfile *profile)
{
    return list_missing(profile, "TestProfile/SystemDependencies", br_dependency_is_present);
}
