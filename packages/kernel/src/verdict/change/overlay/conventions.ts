import type { Config } from '@gov/protocol';
import { matcher, matcherInAnyCase } from '../../../base/system/files/globs';
import { RUNNERS } from '../../runners/list';

const HELPERS =
  '{testutil,testutils,testhelper,testhelpers,test-{util,utils,helper,helpers},test_{utils,helpers}}';

/** What all languages share, and the files of tools that gov does not listen to. */
const TESTS = [
  '{test,tests,testsuite,spec,__fixtures__,testdata,tap-snapshots}/**/*',
  `${HELPERS}/**/*`,
  `${HELPERS}.*`,
  '*.{snap,snapshot,golden,feature,bats}',
  '*_test.{rb,exs,dart,c,cc,cpp,sh}',
  '{*_spec,test_*}.rb',
  'features/{support,step_definitions}/**/*',
  // Swift, Xcode, .NET and PHP write these with capitals.
  '{Test,*Tests,*.Test,*.Specs,*.tests}/**/*',
  '*Tests.{cs,fs,vb,swift}',
  '{*Test.php,*Cest.php,*.phpt}',
  '{test_*,*_tests,*_unittest}.{c,cc,cpp,cxx}',
  '{*_test.cxx,*Test.cpp,*Tests.cpp}',
];

const HARNESS = [
  '{ava,playwright,cypress}.{config,setup,workspace}.*',
  '{karma.conf.*,.taprc}',
  '{turbo.json,turbo.jsonc,nx.json,project.json,.nxignore}',
  '{.rspec,.rspec-local,.simplecov,cucumber.yml,Rakefile}',
  '{phpunit,phpunit.dist}.xml{,.dist}',
  '{codeception,behat,phpspec}{,.dist}.yml{,.dist}',
  '{*.runsettings,xunit.runner.json,*.xunit.runner.json,testconfig.json,*.testconfig.json}',
  '{*.xctestplan,*.xcscheme}',
  '{CTestConfig.cmake,CTestCustom.cmake,CTestCustom.cmake.in,CTestTestfile.cmake}',
];

export interface Conventions {
  isTest(path: string): boolean;
  isHarness(path: string): boolean;
}

/** Which files are tests, and which decide how tests run, going by their names alone. */
export function conventionsOf({ tests = [], harness = [] }: Config): Conventions {
  const anchored = (glob: string) => (glob.startsWith('/') ? glob.slice(1) : `**/${glob}`);
  const usualTests = new Set([...TESTS, ...RUNNERS.flatMap(({ files }) => files.tests)]);
  const usualHarness = new Set([...HARNESS, ...RUNNERS.flatMap(({ files }) => files.harness)]);
  return {
    isTest: matcher([...[...usualTests].map(anchored), ...tests]),
    isHarness: matcherInAnyCase([...[...usualHarness].map(anchored), ...harness]),
  };
}
