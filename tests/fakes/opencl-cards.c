/* Preloaded before the OpenCL loader, it offers made-up platforms and devices, and runs the work of each on
 * the first CPU of a real driver. $FAKE_OPENCL names a folder. Its file P/XXXX holds the bytes with which
 * platform P answers the query XXXX, in hexadecimal, and P/D/XXXX those of that platform's device D. A device
 * leaves any other query of the standard to the CPU. tests/support/cards.py writes such folders. */
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

enum {
    MOST = 8, /* platforms, and devices of each */
    FIRST_VENDORS_QUERY = 0x4000,
};

/* A handle is the address of its folder's path. */
static char platforms[MOST][BUFSIZ], devices[MOST][MOST][BUFSIZ];

static int is_made_up(cl_device_id device)
{
    return (size_t)device - (size_t)devices < sizeof devices;
}

static cl_device_id real(cl_device_id device)
{
    static cl_device_id cpu;
    cl_platform_id found[MOST];
    cl_uint count = 0;
    if (!cpu)
        REAL(clGetPlatformIDs)(MOST, found, &count);
    for (cl_uint i = 0; i < count && !cpu; i++) {
        char name[BUFSIZ] = {0};
        REAL(clGetPlatformInfo)(found[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strstr(name, "Portable"))
            REAL(clGetDeviceIDs)(found[i], CL_DEVICE_TYPE_CPU, 1, &cpu, NULL);
    }
    return is_made_up(device) ? cpu : device;
}

static cl_int list(const char *folder, char (*paths)[BUFSIZ], cl_uint room, void **handles, cl_uint *count)
{
    cl_uint found = 0;
    for (; found < MOST; found++) {
        char path[BUFSIZ];
        if (snprintf(path, sizeof path, "%s/%u", folder, found) < 0 || access(path, F_OK) != 0)
            break;
        memcpy(paths[found], path, sizeof path);
        if (found < room)
            handles[found] = paths[found];
    }
    if (count)
        *count = found;
    return found > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

/* CL_INVALID_OPERATION when there is no such file. */
static cl_int answer(const void *folder, cl_uint query, size_t room, void *value, size_t *size)
{
    char text[BUFSIZ];
    snprintf(text, sizeof text, "%s/%04x", (const char *)folder, query);
    FILE *file = fopen(text, "r");
    if (!file)
        return CL_INVALID_OPERATION;
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    if (value && room < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, text, length);
    if (size)
        *size = length;
    return CL_SUCCESS;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names differ between its
// versions

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *handles, cl_uint *count)
{
    return list(getenv("FAKE_OPENCL"), platforms, room, (void **)handles, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t room, void *value,
                         size_t *size)
{
    if ((size_t)platform - (size_t)platforms >= sizeof platforms)
        return REAL(clGetPlatformInfo)(platform, query, room, value, size);
    return answer(platform, query, room, value, size);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *handles,
                      cl_uint *count)
{
    const size_t index = ((size_t)platform - (size_t)platforms) / BUFSIZ;
    if (index >= MOST)
        return REAL(clGetDeviceIDs)(platform, type, room, handles, count);
    return list(platforms[index], devices[index], room, (void **)handles, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, size_t room, void *value, size_t *size)
{
    const cl_int status =
        is_made_up(device) ? answer(device, query, room, value, size) : CL_INVALID_OPERATION;
    if (status != CL_INVALID_OPERATION)
        return status;
    if (is_made_up(device) && query >= FIRST_VENDORS_QUERY)
        return CL_INVALID_VALUE;
    return REAL(clGetDeviceInfo)(real(device), query, room, value, size);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *chosen,
                           void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
                           cl_int *status)
{
    return REAL(clCreateContext)(properties, count, &(cl_device_id){real(*chosen)}, notify, data, status);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *status)
{
    return REAL(clCreateCommandQueue)(context, real(device), properties, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *chosen, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    return REAL(clBuildProgram)(program, count, chosen ? &(cl_device_id){real(*chosen)} : NULL, options,
                                notify, data);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info query,
                             size_t room, void *value, size_t *size)
{
    return REAL(clGetProgramBuildInfo)(program, real(device), query, room, value, size);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                                size_t room, void *value, size_t *size)
{
    return REAL(clGetKernelWorkGroupInfo)(kernel, real(device), query, room, value, size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
