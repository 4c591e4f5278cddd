# Stand-ins for drivers. They are loaded into programs with and without sanitizers, so they have none.
plain = ['b_sanitize=none', 'b_lundef=false']
shared_module('opencl-faults', 'opencl-faults.c', dependencies: [opencl, libdl], override_options: plain)
shared_module('opencl-cards', 'opencl-cards.c', dependencies: [opencl, libdl], override_options: plain)
shared_library('cuda', 'cuda-driver.c', soversion: 1, override_options: plain)
subdir('nvml')
shared_module('broken-icd', 'broken-icd.c', dependencies: opencl.partial_dependency(compile_args: true, includes: true), override_options: plain)
shared_module('disk-faults', 'disk-faults.c', dependencies: libdl, override_options: plain)
shared_module('opencl-recorder', 'opencl-recorder.c', dependencies: [opencl, libdl], override_options: plain)
