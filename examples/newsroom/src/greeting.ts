import { Skill, type SkillRequest } from 'tickmark/skills';

export class Greeting extends Skill({
  id: 'greeting',
  version: 1,
  routes: [{ name: 'hello', examples: ['hello', 'good morning'] }],
}) {
  async execute({ context }: SkillRequest) {
    return { content: `The greeting skill received: ${context.userQuery}` };
  }
}
