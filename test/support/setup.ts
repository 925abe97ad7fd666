import { cleanUp } from './sandbox';

afterAll(cleanUp);
