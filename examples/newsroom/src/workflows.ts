import { workflowsWith } from 'tickmark/skills';
import { Greeting } from './greeting.js';
import { Publisher } from './publisher.js';

export default workflowsWith({ Greeting, Publisher });
