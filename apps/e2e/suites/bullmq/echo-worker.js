export default class {
  constructor(config) {
    this.isSick = config?.isSick;
  }

  run({ value, crash, spawn }, context) {
    if (crash || this.isSick) process.exit(1);
    if (spawn) context.spawnTask(spawn);
    context.sendProgress(0.5, 'half', { at: new Date(5) });
    context.emit('note', 7n);
    return { value, taskId: context.taskId };
  }
}
