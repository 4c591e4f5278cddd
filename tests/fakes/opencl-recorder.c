/* Preloaded before the OpenCL loader, it builds and runs nothing. Each program's source goes to a file in the
 * folder $OPENCL_RECORD, and each launch prints a JSON line with that file, the build's options and the
 * kernel. */
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

struct _cl_program { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    char path[4096];
    char options[256];
};

struct _cl_kernel { // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
    cl_program program;
    char name[256];
};

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-unused-parameters)

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status)
{
    static int programs;
    cl_program program = calloc(1, sizeof *program);
    snprintf(program->path, sizeof program->path, "%s/%d.cl", getenv("OPENCL_RECORD"), programs++);
    FILE *file = fopen(program->path, "w");
    if (!file || fputs(texts[0], file) < 0 || fclose(file) != 0)
        abort();
    *status = CL_SUCCESS;
    return program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    snprintf(program->options, sizeof program->options, "%s", options);
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    cl_kernel kernel = calloc(1, sizeof *kernel);
    kernel->program = program;
    snprintf(kernel->name, sizeof kernel->name, "%s", name);
    *status = CL_SUCCESS;
    return kernel;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                              const cl_event *wait_list, cl_event *event)
{
    printf("{\"program\": \"%s\", \"options\": \"%s\", \"kernel\": \"%s\"}\n", kernel->program->path,
           kernel->program->options, kernel->name);
    return clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    free(kernel);
    return CL_SUCCESS;
}

cl_int clReleaseProgram(cl_program program)
{
    free(program);
    return CL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-unused-parameters)
