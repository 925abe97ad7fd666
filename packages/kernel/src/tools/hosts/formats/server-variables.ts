import type { Envelope } from '@gov/protocol';

/** What a push, an install or a test needs, and Gemini CLI withholds from a server for its name or its value. */
export const SENSITIVE_VARIABLES = `SSH_AUTH_SOCK GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GOV_ATTEST_KEY
  GOV_REGISTRY_API_KEY GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL NPM_TOKEN NODE_AUTH_TOKEN GOPRIVATE DATABASE_URL SSL_CERT_FILE
  SSL_CERT_DIR NODE_EXTRA_CA_CERTS HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy`.split(
  /\s+/,
);

/** Codex gives a server little more than HOME and PATH, unless asked by name. */
export const SERVER_VARIABLES = [
  ...SENSITIVE_VARIABLES,
  ...`NO_PROXY no_proxy REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GOV_STATE_DIR GOV_ACTOR GOV_REGISTRY_URL
  XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
  GIT_SSH GIT_SSH_COMMAND GIT_ASKPASS GIT_CONFIG_GLOBAL GIT_SSL_CAINFO GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL
  GNUPGHOME GH_HOST GH_CONFIG_DIR NODE_OPTIONS NPM_CONFIG_REGISTRY npm_config_registry PNPM_HOME COREPACK_HOME
  NVM_DIR VOLTA_HOME BUN_INSTALL DENO_DIR ASDF_DATA_DIR MISE_DATA_DIR VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT
  PYENV_VERSION PYTHONPATH PIP_INDEX_URL UV_INDEX_URL JAVA_HOME GRADLE_USER_HOME MAVEN_OPTS ANDROID_HOME GOPATH
  GOROOT GOFLAGS GOPROXY GOMODCACHE CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN DOTNET_ROOT GEM_HOME DEVELOPER_DIR
  SDKROOT CC CXX LD_LIBRARY_PATH PKG_CONFIG_PATH DOCKER_HOST`.split(/\s+/),
];

/** By the start of the name that a host gives its MCP client, where the user lists a server's variables. */
const VARIABLE_SETTINGS = {
  codex: 'env_vars in .codex/config.toml',
  gemini: 'env in .gemini/settings.json',
};
/** Failures that need not be the change's doing. */
const MAY_LACK_VARIABLE = ['base_failing', 'proof_unavailable', 'remote_unavailable'];

/** Gemini CLI passes on an unset variable as empty, or as its own name. To a test, that differs from unset. */
export function dropUnsetVariables(env: Record<string, string | undefined>): void {
  for (const name of SENSITIVE_VARIABLES) {
    if (env[name] === '' || env[name] === `$${name}`) delete env[name];
  }
}

/** No list holds a project's own variables, so an answer says when the lack of one may be the cause. */
export function withVariablesAdvice(envelope: Envelope, client: string): Envelope {
  const [, setting] = Object.entries(VARIABLE_SETTINGS).find(([host]) => client.startsWith(host)) ?? [];
  const { findings = [] } = envelope.data as { findings?: { code: string }[] };
  const isSuspect = [envelope.interlock, ...findings].some((each) =>
    MAY_LACK_VARIABLE.includes(each?.code ?? ''),
  );
  if (!setting || envelope.ok || !isSuspect) return envelope;
  const message = `This host withholds environment variables from gov's MCP server. If one is missing, run gov in the shell, or ask the user to add it to the server's ${setting}.`;
  return { ...envelope, advisories: [...envelope.advisories, { code: 'variables_withheld', message }] };
}
