/* An OpenCL driver for the ICD loader. Asked for its platforms, it hangs if $BROKEN_ICD is "hang", and else
 * crashes; under "clash" only when a copy of it has been asked before, and until then it has no platform. */
#include <CL/cl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_int fail(void)
{
    const char *fault = getenv("BROKEN_ICD");
    static int asked;
    if (fault && strcmp(fault, "clash") == 0 && (asked || !getenv("BROKEN_ICD_ASKED"))) {
        asked = setenv("BROKEN_ICD_ASKED", "", 1) == 0;
        return CL_INVALID_PLATFORM;
    }
    while (fault && strcmp(fault, "hang") == 0)
        pause();
    signal(SIGSEGV, SIG_DFL); /* past any sanitizer's handler */
    return raise(SIGSEGV);
}

/* The loader gets every other function from this one. */
void *clGetExtensionFunctionAddress(__attribute__((unused)) const char *func_name)
{
    return (void *)fail;
}
