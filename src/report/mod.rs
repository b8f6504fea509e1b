//! Findings as text, JSON and CI formats. Knows nothing of how a finding arose.
