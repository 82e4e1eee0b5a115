package trotter.report.model;

import java.util.List;

/** A script as it was written, before parameters were substituted. Its lines count from 1. */
public record Listing(String file, List<String> lines) {}
