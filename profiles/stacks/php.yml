id: php
name: PHP
manifests: [composer.json]
