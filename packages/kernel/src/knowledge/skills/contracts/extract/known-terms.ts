interface Known {
  written: RegExp;
  /** The first is meant unless the skill is about one of the others. With none, it may be any. */
  languages: string[];
  /** Linters ban it everywhere, so a few words against it mean as much. */
  isUsualBan: boolean;
}

const usual = (written: RegExp, ...languages: string[]) => ({ written, languages, isUsualBan: true });
const other = (written: RegExp, ...languages: string[]) => ({ written, languages, isUsualBan: false });

/** Code that gov knows by sight, whatever the skill's examples are written in. */
const KNOWN: Known[] = [
  usual(/^any$/, 'typescript', 'go'),
  usual(/^(as any|as unknown as|@ts-(ignore|nocheck))$/, 'typescript'),
  usual(/^(var|debugger|console\.log\(?|document\.write\(?|new Function\(?)$/, 'javascript'),
  usual(/^(\w+\.)?waitForTimeout\(?$/, 'javascript', 'java'),
  usual(/^!important$/, 'css'),
  usual(/^except:$/, 'python'),
  usual(/^(\.?unwrap\(|dbg!\(?)$/, 'rust'),
  usual(/^(strcpy|strcat|v?sprintf)\(?$/, 'c'),
  usual(/^GlobalScope(\.\w+)?$/, 'kotlin'),
  usual(/^System\.(out|err)\b/, 'java'),
  usual(/^var_dump\(?$/, 'php'),
  usual(/^eval\(?$/),
  usual(/^(git (add (-A|\.)|push (-f|--force)|reset --hard)|(git commit )?--no-verify)$/),
  other(/^(@ts-|as const$|enum$)/, 'typescript'),
  other(/^(console\.|document\.|window\.|React\.|eslint-|module\.exports)/, 'javascript'),
  other(/^(require\(|\.(then|only)\(?$|(dangerouslySetI|\.?i)nnerHTML)/, 'javascript'),
  other(/^<\w+$/, 'jsx'),
  other(/^(transition: |outline: |will-change: |@apply$)/, 'css'),
  other(/^(from \S+ import |pickle\.|os\.system|shell=True|type: ignore|noqa)/, 'python'),
  other(/^(\.expect\(|(e?println|panic|todo|unimplemented)!\(?)$/, 'rust'),
  other(/^malloc\(?$/, 'c'),
  other(/^!!$/, 'kotlin'),
  other(/^((exec|print|alert|panic)\(?|(sleep|fetch|\.?forEach)\(|goto|unsafe)$/),
];

export function knownTerm(text: string): Known | undefined {
  return KNOWN.find(({ written }) => written.test(text));
}
