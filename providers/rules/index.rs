// Written by providers/build/learn-rules.
&[
    ("hashicorp/archive", include_bytes!("hashicorp/archive.rules")),
    ("hashicorp/aws", include_bytes!("hashicorp/aws.rules")),
    ("hashicorp/azuread", include_bytes!("hashicorp/azuread.rules")),
    ("hashicorp/azurerm", include_bytes!("hashicorp/azurerm.rules")),
    ("hashicorp/cloudinit", include_bytes!("hashicorp/cloudinit.rules")),
    ("hashicorp/external", include_bytes!("hashicorp/external.rules")),
    ("hashicorp/google", include_bytes!("hashicorp/google.rules")),
    ("hashicorp/helm", include_bytes!("hashicorp/helm.rules")),
    ("hashicorp/http", include_bytes!("hashicorp/http.rules")),
    ("hashicorp/kubernetes", include_bytes!("hashicorp/kubernetes.rules")),
    ("hashicorp/local", include_bytes!("hashicorp/local.rules")),
    ("hashicorp/null", include_bytes!("hashicorp/null.rules")),
    ("hashicorp/random", include_bytes!("hashicorp/random.rules")),
    ("hashicorp/time", include_bytes!("hashicorp/time.rules")),
    ("hashicorp/tls", include_bytes!("hashicorp/tls.rules")),
    ("integrations/github", include_bytes!("integrations/github.rules")),
]
