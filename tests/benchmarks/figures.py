from statistics import median, quantiles


def row(measure, ours, beside, ratio, *, at_most, also=True):
    met = ratio <= at_most and also
    return f"| {measure} | {ours} | {beside} | {ratio:.2f} | ≤ {at_most} | {'met' if met else '**missed**'} |"


def p95(samples):
    return quantiles(samples, n=20)[-1]


def spread(seconds):
    return f"{median(seconds) * 1000:.1f} ms (p95 {p95(seconds) * 1000:.1f})"
