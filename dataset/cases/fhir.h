#pragma once

#include "dataset/cases/case.h"

namespace chainlook {

/// A FHIR R4 collection: a Procedure, and for each signed count an Observation, its Media and a Provenance. No standard
/// code for surgical counts is known, so the codes are Chainlook's own.
Json caseFhir(const Case& surgery);

} // namespace chainlook
