project(
  'benchrun', 'c',
  version: '0.1.1',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
fs = import('fs')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DBR_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68',
  cc.get_supported_arguments(
    '-Wconversion', '-Wno-sign-conversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow',
    '-Wstrict-prototypes', '-Wundef', '-Wvla', '-Wwrite-strings',
  ),
  language: 'c',
)

root = include_directories('.')
libm = cc.find_library('m')
libdl = cc.find_library('dl', required: false)
threads = dependency('threads')
glib = dependency('glib-2.0', version: '>= 2.68', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.13', include_type: 'system')
libxml = dependency('libxml-2.0', include_type: 'system')
libcurl = dependency('libcurl', include_type: 'system')
libarchive = dependency('libarchive', include_type: 'system')

embed = executable('embed', 'scripts/embed.c', native: true, override_options: ['b_sanitize=none'])

subdir('result-store')
subdir('runner')
subdir('wrappers')

benchrun = executable('benchrun', 'runner/main.c', dependencies: runner, install: true)
executable('benchrun-kernels', 'wrappers/main.c', dependencies: wrappers, install: true)

# The program looks for its profiles beside itself, then in ../share/benchrun.
run_command('ln', '-sfn', meson.project_source_root() / 'profiles', meson.project_build_root() / 'profiles', check: true)
install_subdir('profiles', install_dir: fs.parent(get_option('bindir')) / 'share/benchrun')

subdir('packaging')
subdir('tests')
