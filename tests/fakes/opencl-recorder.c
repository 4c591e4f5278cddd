/* Preloaded before the OpenCL loader, it records programs in place of building and running them. Each one's
 * source goes to a file in the folder $OPENCL_RECORD, and each launch prints a JSON line with that file, the
 * build's options and the kernel. A program is built and run as well if its source matches the pattern
 * $OPENCL_RUN. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))
#define RECORD(handle) ((Record *)(handle))

/* Stands for a program or a kernel. */
typedef struct {
    void *real; /* NULL unless it runs */
    char path[BUFSIZ], options[256], kernel[256];
} Record;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status)
{
    static int programs;
    Record *program = calloc(1, sizeof *program);
    snprintf(program->path, sizeof program->path, "%s/%d.cl", getenv("OPENCL_RECORD"), programs++);
    FILE *file = fopen(program->path, "w");
    if (!file || fputs(texts[0], file) < 0 || fclose(file) != 0)
        abort();
    *status = CL_SUCCESS;
    const char *pattern = getenv("OPENCL_RUN");
    if (pattern && fnmatch(pattern, texts[0], FNM_EXTMATCH) == 0)
        program->real = REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
    return (cl_program)program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    Record *record = RECORD(program);
    snprintf(record->options, sizeof record->options, "%s", options);
    return record->real ? REAL(clBuildProgram)(record->real, count, devices, options, notify, data)
                        : CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status)
{
    Record *kernel = malloc(sizeof *kernel);
    *kernel = *RECORD(program);
    snprintf(kernel->kernel, sizeof kernel->kernel, "%s", name);
    *status = CL_SUCCESS;
    if (kernel->real)
        kernel->real = REAL(clCreateKernel)(kernel->real, name, status);
    return (cl_kernel)kernel;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    return RECORD(kernel)->real ? REAL(clSetKernelArg)(RECORD(kernel)->real, index, size, value) : CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, cl_uint waits,
                              const cl_event *wait_list, cl_event *event)
{
    const Record *record = RECORD(kernel);
    printf("{\"program\": \"%s\", \"options\": \"%s\", \"kernel\": \"%s\"}\n", record->path, record->options,
           record->kernel);
    if (!record->real)
        return clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    return REAL(clEnqueueNDRangeKernel)(queue, record->real, dimensions, offset, global, local, waits,
                                        wait_list, event);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    const cl_int status = RECORD(kernel)->real ? REAL(clReleaseKernel)(RECORD(kernel)->real) : CL_SUCCESS;
    free(kernel);
    return status;
}

cl_int clReleaseProgram(cl_program program)
{
    const cl_int status = RECORD(program)->real ? REAL(clReleaseProgram)(RECORD(program)->real) : CL_SUCCESS;
    free(program);
    return status;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
