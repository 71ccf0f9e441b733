"""Tokens of the real shapes, made at random so that none is written down here."""

import random
import string

_RANDOM = random.Random(5)
ALNUM = string.ascii_letters + string.digits


def noise(length, characters=ALNUM):
    return "".join(_RANDOM.choices(characters, k=length))


def private_key(kind="RSA ", newline="\n"):
    body = [noise(64, ALNUM + "+/") for _ in range(5)]
    return newline.join(
        [f"-----BEGIN {kind}PRIVATE KEY-----", *body, f"-----END {kind}PRIVATE KEY-----"]
    )


HEX = "0123456789abcdef"
TOKEN = "ghp_" + noise(36)
TOKENS = [
    ("GitHub token", TOKEN),
    ("GitHub token", f"github_pat_{noise(22)}_{noise(59)}"),
    ("GitLab token", "glpat-" + noise(20)),
    ("AWS access key", "AKIA" + noise(16, string.ascii_uppercase + "234567")),
    ("AWS secret key", "aws_secret_access_key = " + noise(40)),
    ("Anthropic key", "sk-ant-api03-" + noise(95)),
    ("OpenAI key", "sk-" + noise(48)),
    ("OpenAI key", "sk-proj-" + noise(100)),
    ("OpenRouter key", "sk-or-v1-" + noise(64, HEX)),
    ("Groq key", "gsk_" + noise(52)),
    ("Slack token", f"xoxb-{noise(12, string.digits)}-{noise(24)}"),
    ("Slack webhook", f"https://hooks.slack.com/services/T{noise(8)}/B{noise(8)}/{noise(24)}"),
    ("Discord webhook", "https://discord.com/api/webhooks/1/" + noise(68)),
    ("Stripe key", "sk_live_" + noise(24)),
    ("Stripe webhook secret", "whsec_" + noise(32)),
    ("Google API key", "AIza" + noise(35)),
    ("Google OAuth secret", "GOCSPX-" + noise(28)),
    ("Azure storage key", f"AccountKey={noise(86)}=="),
    ("npm token", "npm_" + noise(36)),
    ("PyPI token", "pypi-Ag" + noise(80)),
    ("Docker Hub token", "dckr_pat_" + noise(27)),
    ("Hugging Face token", "hf_" + noise(34, string.ascii_letters)),
    ("SendGrid key", f"SG.{noise(22)}.{noise(43)}"),
    ("DigitalOcean token", "dop_v1_" + noise(64, HEX)),
    ("Shopify token", "shpat_" + noise(32, HEX)),
    ("Vault token", "hvs." + noise(90)),
    ("age key", "AGE-SECRET-KEY-1" + noise(58, string.ascii_uppercase)),
    ("RubyGems key", "rubygems_" + noise(48, HEX)),
    ("Terraform Cloud token", f"{noise(14)}.atlasv1.{noise(67)}"),
    ("Databricks token", "dapi" + noise(32, HEX)),
    ("Sentry token", "sntrys_" + noise(90)),
    ("Linear key", "lin_api_" + noise(40)),
    ("xAI key", "xai-" + noise(80)),
    ("private key", private_key()),
    ("private key", private_key("OPENSSH ", "\r\n")),
    ("private key", private_key("", "\\n")),
]
