from statistics import median, quantiles


def row(measure, ours, beside, ratio, *, at_most=None, at_least=None, also=True):
    goal = f"≤ {at_most}" if at_most else f"≥ {at_least}"
    met = (ratio <= at_most if at_most else ratio >= at_least) and also
    return f"| {measure} | {ours} | {beside} | {ratio:.2f} | {goal} | {'met' if met else '**missed**'} |"


def p95(samples):
    return quantiles(samples, n=20)[-1]


def spread(seconds):
    return f"{median(seconds) * 1000:.1f} ms (p95 {p95(seconds) * 1000:.1f})"
