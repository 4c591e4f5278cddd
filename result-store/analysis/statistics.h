/* Descriptive statistics of trials, and Student's t distribution. */
#pragma once

#include "result-store/model/value.h"

typedef struct {
    guint count;
    double mean;      /* NAN with no numbers */
    double deviation; /* of the sample (n - 1); NAN with fewer than two */
    double spread;    /* deviation / |mean|; 0 when the numbers are all equal */
} BrSummary;

BrSummary br_summarize(const double *numbers, gsize count);

/* Of a value's trials. A figure whose trials are not known counts as one. */
BrSummary br_summarize_value(const BrValue *value);

/* Half the width of the 95% confidence interval of the mean; NAN with fewer than two numbers. */
double br_summary_margin(const BrSummary *summary);

/* Sorts `numbers`, rising. NAN when there are none. */
double br_median(double *numbers, gsize count);

/* P(T > t) for Student's t with `freedom` degrees of freedom, which need not be whole. */
double br_student_tail(double t, double freedom);

/* The t for which br_student_tail() gives `tail`, for 0 < tail <= 0.5. */
double br_student_critical(double tail, double freedom);
